package auth

import (
	"context"

	"pastime/internal/platform/fault"
)

// DeleteAccount deletes the viewer's account, given their password or a recent proof. formKey is the key that the form was drawn with, if any.
// A second tap on that form succeeds too, although the first has signed the client out.
func (s *Service) DeleteAccount(ctx context.Context, c Client, password, formKey string) (err error) {
	defer fault.Wrap(&err, "close an account")
	err = fault.ErrSignedOut
	if c.Viewer.SignedIn() {
		err = s.requireProof(ctx, c, "delete_password", password)
	}
	if err == nil {
		err = s.parts.Erase.Delete(ctx, c.Viewer, formKey)
	}
	if err != nil && !s.parts.Erase.Deleted(ctx, formKey) {
		return err
	}
	return s.SignOut(ctx, c)
}
