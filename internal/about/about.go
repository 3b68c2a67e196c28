// Package about is what a site says of itself: its name, a few words, and its rules. Anyone may read them.
package about

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"pastime/internal/account"
	"pastime/internal/platform/day"
	"pastime/internal/platform/edit"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
)

// Limits, in characters.
const (
	MaxName = 40
	MaxText = 10_000
)

// Product is the name of a site that has none of its own.
const Product = "Pastime"

// About is what the admins have written. Each part may be empty.
type About struct{ Name, Text, Rules string }

// Fields returns it as its form shows it.
func (a About) Fields() edit.Fields {
	return edit.Fields{"name": a.Name, "about": a.Text, "rules": a.Rules}
}

// Heading is the part that every page needs.
type Heading struct {
	OwnName  string // empty if the site has none
	HasRules bool
}

// Name returns what the site is called.
func (h Heading) Name() string { return cmp.Or(h.OwnName, Product) }

// Service reads and changes what the site says of itself.
type Service struct {
	db      *postgres.Pool
	now     day.Clock
	heading atomic.Pointer[Heading]
}

// New returns the service. Its Heading is empty until the first Refresh.
func New(db *postgres.Pool, now day.Clock) *Service {
	s := &Service{db: db, now: now}
	s.heading.Store(new(Heading))
	return s
}

// Heading asks no server, so even a page about an outage has the site's name.
func (s *Service) Heading() Heading { return *s.heading.Load() }

// Refresh reads the Heading again, as another instance may have changed it.
func (s *Service) Refresh(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "read the site's name")
	before := s.heading.Load()
	h, err := postgres.Row[Heading](ctx, s.db, `SELECT name, rules <> '' FROM site`)
	if err == nil {
		s.heading.CompareAndSwap(before, &h) // A change that was saved meanwhile is newer.
	}
	return err
}

// Noticed is how soon an instance learns of a name that was set through another.
const Noticed = 10 * time.Second

// Run keeps the Heading up to date until ctx ends. While the database is away, it stays as it was.
func (s *Service) Run(ctx context.Context) {
	for {
		_ = s.Refresh(ctx) // Requests report an outage.
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Until(time.Now().Truncate(Noticed).Add(Noticed))): // with the other loops, so that an idle site wakes once
		}
	}
}

// Get returns all of it.
func (s *Service) Get(ctx context.Context) (_ About, err error) {
	defer fault.Wrap(&err, "read about the site")
	return postgres.Row[About](ctx, s.db, `SELECT name, about, rules FROM site`)
}

// Change is new values. A nil field stays as it was.
type Change struct {
	Name, Text, Rules *string
	Version           edit.Version
}

// Update applies a change within tx, and reports whether anything is different. The caller has checked that an admin asks.
func (s *Service) Update(ctx context.Context, tx *postgres.Tx, by account.Viewer, c Change) (changed bool, err error) {
	defer fault.Wrap(&err, "change what the site says of itself")
	if err := cmp.Or(text.Line("name", c.Name, MaxName), text.Block("about", c.Text, MaxText), text.Block("rules", c.Rules, MaxText)); err != nil {
		return false, err
	}
	was, err := postgres.Row[About](ctx, tx, `SELECT name, about, rules FROM site FOR UPDATE`)
	if err != nil {
		return false, err
	}
	wanted, err := edit.Apply(ctx, tx, edit.Form{Version: c.Version, Account: by.ID, SentAt: s.now()}, was.Fields(), func(m *edit.Merge) About {
		return About{
			Name:  *cmp.Or(edit.Field(m, "name", c.Name), &was.Name),
			Text:  *cmp.Or(edit.Field(m, "about", c.Text), &was.Text),
			Rules: *cmp.Or(edit.Field(m, "rules", c.Rules), &was.Rules),
		}
	})
	if err != nil || wanted == was {
		return false, err
	}
	tx.AfterCommit(func(context.Context) { s.heading.Store(&Heading{wanted.Name, wanted.Rules != ""}) })
	return true, postgres.Exec(ctx, tx, `UPDATE site SET name = $1, about = $2, rules = $3`, wanted.Name, wanted.Text, wanted.Rules)
}
