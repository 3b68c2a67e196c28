package signin

import (
	"errors"

	"pastime/internal/auth"
	"pastime/internal/platform/fault"
	"pastime/web/request"
)

// challenge gives static/files/passkeys.js what to ask of the browser, or tells it which field is at fault.
func (h *Handlers) challenge(r *request.Request) error {
	options, err := h.Auth.Challenge(r.Context(), r.Client(), auth.Purpose(r.Value("purpose")), signUpOf(r))
	if f, refused := errors.AsType[*fault.Error](err); refused {
		r.Response.Header().Set("X-Refused-Field", f.Field)
	}
	if err != nil {
		return err
	}
	r.Send("application/json", options)
	return nil
}
