package notification

import (
	"cmp"
	"context"
	"slices"
	"time"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// The names of the channels.
const (
	Mail    = "mail"
	Push    = "push"
	Webhook = "webhook"
)

const enqueueTimeout = 5 * time.Second

// Channel carries notifications to somewhere outside the site.
type Channel struct {
	Name  string
	Kinds []Kind
	// Reaches, if set, returns those of many people who have the channel at all, so that the rest cost no job.
	Reaches func(context.Context, postgres.DB, []int64) ([]int64, error)
	// Deliver is tried again if it fails, perhaps much later. So it first checks that the event still applies, and is still wanted.
	Deliver func(context.Context, Event) error
}

// AddChannel has each new notification of the channel's kinds delivered through it. Call it before the site starts.
func (s *Service) AddChannel(c Channel) { s.channels = append(s.channels, c) }

// deliveryJob is one notification on one channel, so that a retry on one repeats nothing on another.
type deliveryJob struct {
	Event
	Channel string `json:"channel"`
}

func (deliveryJob) Kind() string { return "deliver" }

// KindAliases takes in the reminder mails that a database of schema 11 may have queued. They name no channel.
func (deliveryJob) KindAliases() []string { return []string{"reminder-mail"} }

func (s *Service) enqueueDeliveries(ctx context.Context, tx *postgres.Tx, to []int64, e Event) (err error) {
	for _, channel := range s.channels {
		if !slices.Contains(channel.Kinds, e.Kind) {
			continue
		}
		reached := to
		if channel.Reaches != nil && len(to) > 1 {
			if reached, err = channel.Reaches(ctx, tx, to); err != nil {
				return err
			}
		}
		for _, e.To = range reached {
			if err := s.queue.Enqueue(ctx, tx, deliveryJob{e, channel.Name}); err != nil {
				return err
			}
		}
	}
	return nil
}

// DeliverReactions enqueues the deliveries that ReactionSQL has left open, such as by a process that died just after it.
func (s *Service) DeliverReactions(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "deliver reactions")
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		events, err := takeUndelivered(ctx, tx)
		for _, e := range events {
			if err := s.enqueueDeliveries(ctx, tx, []int64{e.To}, e); err != nil {
				return err
			}
		}
		return err
	})
}

// deliver does nothing if the channel has been taken out of the settings since.
func (s *Service) deliver(ctx context.Context, job deliveryJob) error {
	for _, c := range s.channels {
		if c.Name == cmp.Or(job.Channel, Mail) {
			return c.Deliver(ctx, job.Event)
		}
	}
	return nil
}
