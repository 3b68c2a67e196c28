package settings

import (
	view "pastime/views/settings"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) proofForm(r *request.Request) error {
	ways, err := h.Accounts.Ways(r.Context(), r.Identity)
	if err != nil {
		return err
	}
	return r.Page(view.ProofPage(r.View, ways, h.Auth.Offer(), r.Form))
}

func (h *Handlers) prove(r *request.Request) error {
	if err := h.Auth.Prove(r.Context(), r.Client(), r.Value("password"), r.Value("passkey")); err != nil {
		return r.Redraw(err, h.proofForm)
	}
	return r.Tell("notice.proved", ui.SecurityPath)
}

func (h *Handlers) addPasskey(r *request.Request) error {
	return h.changedWay(r, "notice.passkey_added", h.Auth.AddPasskey(r.Context(), r.Client(), r.Value("passkey")))
}

func (h *Handlers) renamePasskey(r *request.Request) error {
	return h.changedWay(r, "notice.saved", h.Accounts.RenamePasskey(r.Context(), r.Viewer, r.ID(), r.Value("name"), r.Version()))
}

func (h *Handlers) removePasskey(r *request.Request) error {
	return h.changedWay(r, "notice.passkey_removed", h.Auth.RemovePasskey(r.Context(), r.Client(), r.ID()))
}

func (h *Handlers) removeLogin(r *request.Request) error {
	return h.changedWay(r, "notice.provider_unlinked", h.Auth.RemoveLogin(r.Context(), r.Client(), r.ID()))
}

func (h *Handlers) removePassword(r *request.Request) error {
	return h.changedWay(r, "notice.password_removed", h.Auth.RemovePassword(r.Context(), r.Client()))
}

func (h *Handlers) changedWay(r *request.Request, notice string, err error) error {
	if err != nil {
		return r.Redraw(err, h.security)
	}
	return r.Tell(notice, ui.SecurityPath)
}
