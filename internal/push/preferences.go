package push

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"pastime/internal/account"
	"pastime/internal/notification"
	"pastime/internal/platform/edit"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// UsualQuietUntil is the hour at which quiet hours end, unless a person says otherwise.
const UsualQuietUntil = 7

// Preferences is which pushes a person wants on all their devices, and when.
type Preferences struct {
	Muted      []notification.Kind `json:"muted"`
	QuietFrom  *int                `json:"quiet_from"` // an hour on their own clock; nil for no quiet hours
	QuietUntil int                 `json:"quiet_until"`
}

// Wants reports whether a kind is switched on.
func (p Preferences) Wants(kind notification.Kind) bool { return !slices.Contains(p.Muted, kind) }

// QuietAt reports whether an hour of the person's clock is a quiet one.
func (p Preferences) QuietAt(hour int) bool {
	return p.QuietFrom != nil && (hour-*p.QuietFrom+24)%24 < (p.QuietUntil-*p.QuietFrom+24)%24
}

// Fields returns the preferences as their form shows them.
func (p Preferences) Fields() edit.Fields {
	fields := edit.Fields{"quiet_from": "", "quiet_until": strconv.Itoa(p.QuietUntil)}
	if p.QuietFrom != nil {
		fields["quiet_from"] = strconv.Itoa(*p.QuietFrom)
	}
	for _, kind := range Kinds {
		fields[string(kind)] = strconv.FormatBool(p.Wants(kind))
	}
	return fields
}

// Check refuses what is out of bounds.
func (p Preferences) Check() error {
	for _, kind := range p.Muted {
		if err := fault.OneOf("push", &kind, Kinds); err != nil {
			return err
		}
	}
	if p.QuietFrom != nil && *p.QuietFrom == p.QuietUntil {
		return fault.Field("quiet_until", "push.same_hours")
	}
	return cmp.Or(fault.Range("quiet_from", p.QuietFrom, 0, 23), fault.Range("quiet_until", &p.QuietUntil, 0, 23))
}

// over returns the saved preferences, with what the person has changed in a form.
func (p Preferences) over(saved Preferences, m *edit.Merge) Preferences {
	sent := p.Fields()
	latest := func(name string) Preferences {
		if edit.Field(m, name, new(sent[name])) != nil {
			return p
		}
		return saved
	}
	merged := Preferences{Muted: []notification.Kind{}, QuietFrom: latest("quiet_from").QuietFrom, QuietUntil: latest("quiet_until").QuietUntil}
	for _, kind := range Kinds {
		if !latest(string(kind)).Wants(kind) {
			merged.Muted = append(merged.Muted, kind)
		}
	}
	return merged
}

// Preferences returns the viewer's.
func (s *Service) Preferences(ctx context.Context, viewer account.Viewer) (_ Preferences, err error) {
	defer fault.Wrap(&err, "read the push preferences")
	return selectPreferences(ctx, s.db, viewer.ID)
}

// Prefer saves the viewer's preferences. They hold for the pushes that are still waiting too.
func (s *Service) Prefer(ctx context.Context, viewer account.Viewer, sent Preferences, version edit.Version) (err error) {
	defer fault.Wrap(&err, "save the push preferences")
	if err := sent.Check(); err != nil {
		return err
	}
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		if err := postgres.Lock(ctx, tx, fmt.Sprint("push preferences ", viewer.ID)); err != nil {
			return err
		}
		saved, err := selectPreferences(ctx, tx, viewer.ID)
		if err != nil {
			return err
		}
		form := edit.Form{Version: version, Account: viewer.ID, SentAt: s.now()}
		merged, err := edit.Apply(ctx, tx, form, saved.Fields(), func(m *edit.Merge) Preferences { return sent.over(saved, m) })
		if err := cmp.Or(err, merged.Check()); err != nil {
			return err
		}
		return upsertPreferences(ctx, tx, viewer.ID, merged)
	})
}
