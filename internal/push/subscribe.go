package push

import (
	"context"
	"crypto/ecdh"
	"encoding/base64"
	"net/url"
	"strings"
	"time"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/session"
	"pastime/internal/platform/text"
)

// Limits. Past MaxSubscriptions, an account's oldest goes.
const (
	MaxSubscriptions = 20
	maxEndpoint      = 2048
	authBytes        = 16
)

// Address is where a browser takes pushes, and the keys that it opens them with, as it gives them.
type Address struct{ Endpoint, P256dh, Auth string }

// Subscription is a device that takes pushes.
type Subscription struct {
	ID, Device int64
	Label      string // of the device
	CreatedAt  time.Time
}

// check leaves the endpoint's host to the outbound client.
func (a Address) check() error {
	endpoint, err := url.Parse(a.Endpoint)
	if len(a.Endpoint) > maxEndpoint || err != nil || !text.Storable(a.Endpoint) ||
		endpoint.Scheme != "https" && endpoint.Scheme != "http" || endpoint.Hostname() == "" || endpoint.User != nil {
		return fault.Field("", "push.bad_endpoint")
	}
	if _, err := ecdh.P256().NewPublicKey(decode(a.P256dh)); err != nil || len(decode(a.Auth)) != authBytes {
		return fault.Field("", "push.bad_keys")
	}
	return nil
}

func decode(key string) []byte {
	decoded, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(key, "="))
	if err != nil {
		return nil
	}
	return decoded
}

// Subscribe has pushes sent to a browser for as long as its device stays signed in. The browser's address leaves any
// account that had it. With replace, the device's other addresses go.
func (s *Service) Subscribe(ctx context.Context, who session.Identity, a Address, replace bool) (err error) {
	defer fault.Wrap(&err, "subscribe to pushes")
	if err := a.check(); err != nil {
		return err
	}
	a.P256dh, a.Auth = base64.RawURLEncoding.EncodeToString(decode(a.P256dh)), base64.RawURLEncoding.EncodeToString(decode(a.Auth))
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		id, err := upsertSubscription(ctx, tx, who, a, s.now())
		if err != nil {
			return err
		}
		return deleteOutdated(ctx, tx, who, id, replace)
	})
}

// Subscriptions returns the viewer's, the oldest first.
func (s *Service) Subscriptions(ctx context.Context, viewer account.Viewer) (_ []Subscription, err error) {
	defer fault.Wrap(&err, "list subscriptions")
	return selectSubscriptions(ctx, s.db, viewer.ID, s.now())
}

// Unsubscribe ends one of the viewer's subscriptions.
func (s *Service) Unsubscribe(ctx context.Context, viewer account.Viewer, id int64) (err error) {
	defer fault.Wrap(&err, "unsubscribe from pushes")
	return once.Delete(ctx, s.db, viewer.ID, "subscription", id, s.now(), func(tx *postgres.Tx) error {
		return deleteSubscription(ctx, tx, viewer.ID, id)
	})
}
