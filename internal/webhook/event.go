package webhook

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/notification"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// Type says what happened.
type Type string

// The types.
const (
	Recorded  Type = "record.created"
	Reminder  Type = "reminder.due"
	Milestone Type = "milestone.reached"
	Test      Type = "webhook.test" // that a person sends by hand
)

// Types lists those that a webhook can be set to get.
var Types = []Type{Recorded, Reminder, Milestone}

// Event is what is stored for a delivery, and sent as JSON. docs/user/connections.md describes it.
type Event struct {
	Type Type      `json:"type"`
	At   time.Time `json:"timestamp"`
	Data Data      `json:"data"`
}

// Data is what an event is about, as it was at that moment. It never has a note.
type Data struct {
	Username string   `json:"username"`
	Hobby    Hobby    `json:"hobby,omitzero"`
	Date     day.Date `json:"date"`
	Record   Record   `json:"record,omitzero"`
	Stickers int      `json:"stickers,omitempty"` // of the hobby, with this record
	Text     string   `json:"text"`
	URL      string   `json:"url"`
}

// Hobby is the hobby of an event.
type Hobby struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
	Unit string `json:"unit"`
}

// Record is the record of an event.
type Record struct {
	ID      int64         `json:"id"`
	Minutes int           `json:"minutes"`
	Amount  amount.Amount `json:"amount"`
}

// topic is the same for an event that comes about again, as a milestone does when its record is undone and redone.
func (e Event) topic() string {
	switch e.Type {
	case Recorded:
		return fmt.Sprint(e.Type, " ", e.Data.Record.ID)
	case Reminder:
		return fmt.Sprint(e.Type, " ", e.Data.Hobby.ID, " ", e.Data.Date)
	case Milestone:
		return fmt.Sprint(e.Type, " ", e.Data.Hobby.ID, " ", e.Data.Stickers)
	}
	return rand.Text()
}

func (s *Service) event(owner account.Viewer, t Type, data Data) Event {
	e := Event{Type: t, At: s.now().UTC().Truncate(time.Second), Data: data}
	worded := s.parts.Write(owner, e)
	e.Data.Username, e.Data.Text, e.Data.URL = owner.Username, worded.Text, s.siteURL+worded.Path
	return e
}

// onRecorded costs someone who has no webhook one statement.
func (s *Service) onRecorded(ctx context.Context, tx *postgres.Tx, e event.Recorded) error {
	return s.announce(ctx, tx, e.Account, e.Hobby, func(h hobby.Hobby, data *Data) (types []Type, err error) {
		data.Date, data.Record = e.Day, Record{e.Record, e.Minutes, e.Amount}
		if data.Stickers, err = countStickers(ctx, tx, h.ID); h.Milestone(data.Stickers) {
			return []Type{Recorded, Milestone}, err
		}
		return []Type{Recorded}, err
	})
}

func (s *Service) onReminder(ctx context.Context, e notification.Event) error {
	return fault.UnlessGone(s.db.InTx(ctx, func(tx *postgres.Tx) error {
		return s.announce(ctx, tx, e.To, e.Hobby, func(_ hobby.Hobby, data *Data) ([]Type, error) {
			data.Date = e.Day
			return []Type{Reminder}, nil
		})
	}))
}

// announce queues events about a hobby for those of its owner's webhooks that want them. describe fills their data in, and names their types.
func (s *Service) announce(ctx context.Context, tx *postgres.Tx, ownerID, hobbyID int64, describe func(hobby.Hobby, *Data) ([]Type, error)) error {
	listeners, err := selectListeners(ctx, tx, ownerID)
	if err != nil || len(listeners) == 0 {
		return err
	}
	owner := account.Viewer{ID: ownerID, Username: listeners[0].Username, Language: listeners[0].Language}
	h, err := hobby.Hold(ctx, tx, owner, hobbyID)
	if err != nil {
		return err
	}
	data := Data{Hobby: Hobby{h.ID, h.Name, h.Unit}}
	types, err := describe(h, &data)
	if err != nil {
		return err
	}
	for _, t := range types {
		for _, l := range listeners {
			if !slices.Contains(l.Events, t) {
				continue
			}
			if err := s.enqueue(ctx, tx, l.ID, s.event(owner, t, data)); err != nil {
				return err
			}
		}
	}
	return nil
}

// enqueue does nothing for an event that the webhook has had.
func (s *Service) enqueue(ctx context.Context, tx *postgres.Tx, webhookID int64, e Event) error {
	d, err := insertDelivery(ctx, tx, webhookID, e, &e.At)
	if err != nil {
		return fault.UnlessGone(err)
	}
	return s.parts.Queue.Enqueue(ctx, tx, job{d.ID})
}
