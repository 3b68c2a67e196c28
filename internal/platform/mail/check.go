package mail

import (
	"context"
	"errors"

	gomail "github.com/wneessen/go-mail"
)

// Check connects and signs in as Send does, and sends nothing. The sender must be configured.
func (s *Sender) Check(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	return errors.Join(s.server.talk(ctx, func(client *gomail.Client) error {
		if err := client.DialWithContext(ctx); err != nil {
			return err
		}
		_ = client.Close() // A failed goodbye does not fail a message either.
		return nil
	}), ctx.Err())
}
