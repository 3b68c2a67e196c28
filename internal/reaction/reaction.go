// Package reaction owns the cheers that people give to each other's records.
package reaction

import (
	"context"
	"log/slog"
	"slices"

	"pastime/internal/account"
	"pastime/internal/notification"
	"pastime/internal/platform/cache"
	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/mirror"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/rediskey"
	"pastime/internal/rank"
)

// Kind is a way to react.
type Kind string

// Kinds lists them. The first is the default, and a kind is stored as its place here, counted from 1.
var Kinds = []Kind{"heart", "clap", "fire", "wow"}

func kindAt(place int) Kind {
	if place < 1 || place > len(Kinds) {
		return ""
	}
	return Kinds[place-1]
}

// Service manages reactions.
type Service struct {
	db            *postgres.Pool
	ranking       *rank.Service
	notifications *notification.Service
	now           day.Clock
	byRecord      *mirror.Set
	byAccount     *mirror.Set
	counts        *cache.Cache[int64, int] // by record
}

// New returns the service.
func New(db *postgres.Pool, r *rediskey.Redis, ranking *rank.Service, notifications *notification.Service, events *event.Bus,
	now day.Clock, log *slog.Logger,
) *Service {
	s := &Service{
		db: db, ranking: ranking, notifications: notifications, now: now, counts: cache.New[int64, int](now),
		byRecord:  mirror.NewSet(r, rediskey.Reactions, log, mirror.Query(db, selectReactions)),
		byAccount: mirror.NewSet(r, rediskey.Reacted, log, mirror.Query(db, selectReacted)),
	}
	events.Status.Subscribe(s.onStatus)
	return s
}

// Put sets the viewer's reaction to someone else's record. A nil kind stays as it was.
// Changing the kind does not make the reaction newer.
func (s *Service) Put(ctx context.Context, viewer account.Viewer, recordID int64, kind *Kind) (err error) {
	defer fault.Wrap(&err, "react to a record")
	if err := fault.OneOf("kind", kind, Kinds); err != nil {
		return err
	}
	var place *int
	if kind != nil {
		place = new(slices.Index(Kinds, *kind) + 1)
	}
	done, err := postgres.WriteRow(ctx, s.db, s.afterWrite, upsertReaction, viewer.ID, recordID, place, s.now())
	if err == nil && done.Author == viewer.ID {
		return fault.Field("", "reaction.own_record")
	}
	return err
}

// Delete withdraws the viewer's reaction, if there is one, from a record that they may see.
func (s *Service) Delete(ctx context.Context, viewer account.Viewer, recordID int64) (err error) {
	defer fault.Wrap(&err, "withdraw a reaction")
	_, err = postgres.WriteRow(ctx, s.db, s.afterWrite, deleteReaction, viewer.ID, recordID)
	return err
}

func (s *Service) afterWrite(ctx context.Context, w written) {
	if w.Order == 0 {
		return
	}
	s.byRecord.Follow(ctx, rediskey.ID(w.Record), mirror.Write{Member: w.Actor, Value: w.Kind, Order: w.Order})
	s.byAccount.Follow(ctx, rediskey.ID(w.Actor), mirror.Write{Member: w.Record, Value: w.Kind, Order: w.Order})
	if w.CameOrWent {
		if _, kept := s.counts.Get(w.Record); kept { // Dropping a load too would have a viral record's readers load it for ever.
			s.counts.Drop(w.Record)
		}
		s.ranking.Nudge()
		s.notifications.Reacted(ctx, w.Author, w.Undelivered)
	}
}

// onStatus makes an account's reactions count only while it is active.
func (s *Service) onStatus(ctx context.Context, tx *postgres.Tx, e event.Status) error {
	if err := updateCounted(ctx, tx, e.Account, e.Active); err != nil {
		return err
	}
	records, err := selectTouched(ctx, tx, e.Account)
	tx.AfterCommit(func(ctx context.Context) {
		s.byRecord.Drop(ctx, rediskey.IDs(records)...)
		s.byAccount.Drop(ctx, rediskey.ID(e.Account))
		s.counts.Drop(records...)
	})
	return err
}
