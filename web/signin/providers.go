package signin

import (
	"cmp"
	"errors"

	"pastime/internal/auth"
	"pastime/internal/platform/fault"
	view "pastime/views/signin"
	"pastime/views/ui"
	"pastime/web/request"
)

// depart answers with a page that goes on by itself. The CSP lets no form's redirect leave the site.
func (h *Handlers) depart(r *request.Request) error {
	errand := auth.Errand{
		Purpose: cmp.Or(auth.Purpose(r.Value("purpose")), auth.ToSignIn), Next: request.Local(r.Value("next")),
		Invitation: r.Value("invitation"), Remember: r.Client().Remember,
	}
	if errand.Purpose == auth.ToSignUp {
		errand.Username = r.Form.Get("username")
	}
	departure, err := h.Auth.Depart(r.Context(), r.Client(), r.Param("key"), errand)
	if err != nil {
		return turnBack(r, errand, err)
	}
	r.Bind(departure.Binding)
	r.Response.Header().Set("Refresh", "0; url="+departure.Address)
	return r.Page(view.DeparturePage(r.View, departure))
}

func (h *Handlers) arrive(r *request.Request) error {
	reply := auth.Reply{State: r.Value("state"), Code: r.Value("code"), Error: r.Value("error")}
	arrival, err := h.Auth.Arrive(r.Context(), r.Client(), r.Param("key"), reply)
	switch {
	case err != nil:
		return turnBack(r, arrival.Errand, err)
	case arrival.Ticket != "":
		return r.Redirect(ui.Query("/signup", "ticket", arrival.Ticket, "invitation", arrival.Invitation, "next", arrival.Next,
			"username", arrival.Username, "remember", ui.When(arrival.Purpose == auth.ToSignUp && !arrival.Remember, "off")))
	case arrival.Grant != nil:
		if err := r.SignIn(*arrival.Grant); err != nil {
			return err
		}
		return r.Redirect(cmp.Or(arrival.Next, "/"))
	}
	r.Notice(ui.Either(arrival.Purpose == auth.ToAdd, "notice.provider_linked", "notice.proved"))
	return r.Redirect(cmp.Or(arrival.Next, ui.SecurityPath))
}

// turnBack says why an errand has failed, and leads to where it began. Any other error is passed on.
func turnBack(r *request.Request, errand auth.Errand, err error) error {
	f, refused := errors.AsType[*fault.Error](err)
	if !refused || f.Kind == fault.NotFound || f.Kind == fault.SignedOut {
		return err
	}
	back := ui.LoginPath(errand.Next)
	switch {
	case errand.Purpose == auth.ToSignUp && f.Kind != fault.Forbidden:
		back = ui.Query("/signup", "invitation", errand.Invitation, "next", errand.Next)
	case errand.Purpose == auth.ToProve:
		back = ui.ProofPath(errand.Next)
	case errand.Purpose == auth.ToAdd:
		back = ui.SecurityPath
	}
	return r.Page(ui.ErrorPage(r.View, ui.Failure{Status: r.Fail(f), Message: r.View.Fault(f), Back: back}))
}
