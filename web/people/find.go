package people

import (
	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
	view "pastime/views/people"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) find(r *request.Request) error {
	found, err := h.Relations.Suggest(r.Context(), r.Viewer)
	if err != nil {
		return err
	}
	return r.Page(view.FindPage(r.View, found))
}

func (h *Handlers) showCode(r *request.Request) error {
	who, err := h.Relations.Find(r.Context(), r.Viewer, r.Param("username"))
	if err != nil {
		return err
	}
	return r.Page(view.CodePage(r.View, who))
}

// findMentioned leads from an @name in a comment to that person, or else to a search for them.
func (h *Handlers) findMentioned(r *request.Request) error {
	const longest = 2 * account.MaxUsername
	mention := text.Start(r.Form.Get("as"), longest)
	who, err := h.Accounts.Mentioned(r.Context(), r.Viewer, mention)
	switch {
	case fault.Is(err, fault.NotFound):
		return r.Redirect(ui.Query("/search", "q", mention, "scope", "people"))
	case err != nil:
		return err
	}
	return r.Redirect(ui.PersonPath(who.Username))
}
