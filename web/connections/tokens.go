package connections

import (
	"pastime/internal/token"
	view "pastime/views/connections"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) tokens(r *request.Request) error {
	all, err := h.Tokens.List(r.Context(), r.Viewer)
	if err != nil {
		return err
	}
	return r.Page(view.TokensPage(r.View, all, r.Form))
}

// createToken answers with the secret itself, as a redirect would put it in an address or a cookie.
func (h *Handlers) createToken(r *request.Request) error {
	made, err := h.Tokens.Create(r.Context(), r.Viewer, token.Draft{Name: r.Value("name"), Scope: token.Scope(r.Value("scope")), Once: r.Value("once")})
	if err != nil {
		return r.Redraw(err, h.tokens)
	}
	return r.Page(view.SecretPage(r.View, made))
}

func (h *Handlers) revokeToken(r *request.Request) error {
	if err := h.Tokens.Revoke(r.Context(), r.Viewer, r.ID()); err != nil {
		return err
	}
	return r.Tell("notice.token_revoked", ui.TokensPath)
}
