package webhook

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"pastime/internal/account"
	"pastime/internal/platform/edit"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
)

// Limits.
const (
	MaxPerAccount = 10
	MaxURL        = 2048
)

const keyBytes = 32

// Change is new values for a webhook. A nil field stays as it was, or takes its default.
type Change struct {
	URL     *string
	Format  *Format
	Events  []Type
	Enabled *bool // What happens while it is off is never sent.
	Version edit.Version
}

// check leaves the address's host to the outbound client.
func (c Change) check() error {
	err := cmp.Or(text.Line("url", c.URL, MaxURL), text.Required("url", c.URL), fault.OneOf("format", c.Format, Formats))
	if err == nil && c.URL != nil {
		address, unreadable := url.Parse(*c.URL)
		if unreadable != nil || address.Scheme != "https" && address.Scheme != "http" || address.Hostname() == "" || strings.Contains(*c.URL, " ") {
			err = fault.Field("url", "webhook.bad_url")
		}
	}
	for _, t := range c.Events {
		err = cmp.Or(err, fault.OneOf("events", &t, Types))
	}
	return err
}

// Fields returns a webhook as its form shows it. Each type of event is a field of its own.
func (w Webhook) Fields() edit.Fields {
	fields := edit.Fields{"url": w.URL, "format": string(w.Format), "enabled": strconv.FormatBool(w.Enabled)}
	for _, t := range Types {
		fields[string(t)] = strconv.FormatBool(slices.Contains(w.Events, t))
	}
	return fields
}

// with returns a webhook with what the person changed in a checked form.
func (w Webhook) with(c Change, m *edit.Merge) Webhook {
	w.URL, w.Format = *cmp.Or(edit.Field(m, "url", c.URL), &w.URL), *cmp.Or(edit.Field(m, "format", c.Format), &w.Format)
	w.Enabled = *cmp.Or(edit.Field(m, "enabled", c.Enabled), &w.Enabled)
	if had := w.Events; c.Events != nil {
		w.Events = slices.DeleteFunc(slices.Clone(Types), func(t Type) bool {
			return !*cmp.Or(edit.Field(m, string(t), new(slices.Contains(c.Events, t))), new(slices.Contains(had, t)))
		})
	}
	return w
}

// applied returns a webhook with a checked form applied to it.
func (s *Service) applied(ctx context.Context, tx *postgres.Tx, w Webhook, c Change) (Webhook, error) {
	form := edit.Form{Version: c.Version, Account: w.AccountID, SentAt: s.now()}
	w, err := edit.Apply(ctx, tx, form, w.Fields(), func(m *edit.Merge) Webhook { return w.with(c, m) })
	if err == nil && len(w.Events) == 0 {
		err = fault.Field("events", "webhook.no_event")
	}
	return w, err
}

func holdAll(ctx context.Context, tx *postgres.Tx, owner int64) ([]Webhook, error) {
	if err := postgres.Lock(ctx, tx, fmt.Sprint("webhooks of ", owner)); err != nil {
		return nil, err
	}
	return selectWebhooks(ctx, tx, owner)
}

// Create gives the viewer a webhook, and returns its id. The same request again returns the same webhook.
func (s *Service) Create(ctx context.Context, viewer account.Viewer, c Change) (id int64, err error) {
	defer fault.Wrap(&err, "add a webhook")
	c.URL, c.Enabled, c.Version = cmp.Or(c.URL, new("")), nil, ""
	if err := c.check(); err != nil {
		return 0, err
	}
	err = s.db.InTx(ctx, func(tx *postgres.Tx) error {
		all, err := holdAll(ctx, tx, viewer.ID)
		if err != nil {
			return err
		}
		w, err := s.applied(ctx, tx, Webhook{AccountID: viewer.ID, Format: Formats[0], Events: Types, Enabled: true, Key: newKey(), CreatedAt: s.now()}, c)
		switch same := slices.IndexFunc(all, func(other Webhook) bool { return other.URL == w.URL }); {
		case err != nil:
		case same >= 0 && all[same].Enabled && all[same].Format == w.Format && slices.Equal(all[same].Events, w.Events):
			id = all[same].ID
		case same >= 0:
			err = errTaken
		case len(all) >= MaxPerAccount:
			err = fault.Limit("", "webhook.too_many", MaxPerAccount)
		default:
			id, err = insertWebhook(ctx, tx, w)
		}
		return err
	})
	return id, err
}

var errTaken = fault.Field("url", "webhook.url_taken")

func newKey() []byte {
	key := make([]byte, keyBytes)
	rand.Read(key)
	return key
}

// Update changes one of the viewer's webhooks. What still waits to be sent follows the change.
func (s *Service) Update(ctx context.Context, viewer account.Viewer, id int64, c Change) (err error) {
	defer fault.Wrap(&err, "edit a webhook")
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		all, err := holdAll(ctx, tx, viewer.ID)
		i := slices.IndexFunc(all, func(w Webhook) bool { return w.ID == id })
		if i < 0 {
			return cmp.Or[error](err, fault.ErrNotFound)
		}
		if err := c.check(); err != nil {
			return err
		}
		w, err := s.applied(ctx, tx, all[i], c)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(all, func(other Webhook) bool { return other.URL == w.URL && other.ID != id }) {
			return errTaken
		}
		return updateWebhook(ctx, tx, w)
	})
}

// Delete removes one of the viewer's webhooks, with its deliveries. Deleting it again succeeds too.
func (s *Service) Delete(ctx context.Context, viewer account.Viewer, id int64) (err error) {
	defer fault.Wrap(&err, "delete a webhook")
	return once.Delete(ctx, s.db, viewer.ID, "webhook", id, s.now(), func(tx *postgres.Tx) error { return deleteWebhook(ctx, tx, viewer.ID, id) })
}
