// Package reaction owns the cheers that people give to each other's records.
package reaction

import (
	"context"
	"log/slog"
	"slices"

	"github.com/jackc/pgx/v5/pgxpool"

	"pastime/internal/account"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/mirror"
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

// Tally is a record's reactions as one viewer sees them.
type Tally struct {
	Count int
	Mine  Kind // empty if the viewer has not reacted
}

// Service manages reactions.
type Service struct {
	db       *pgxpool.Pool
	ranking  *rank.Service
	now      day.Clock
	byRecord *mirror.Set
}

// New returns the service.
func New(db *pgxpool.Pool, r *rediskey.Redis, ranking *rank.Service, now day.Clock, log *slog.Logger) *Service {
	return &Service{
		db: db, ranking: ranking, now: now,
		byRecord: mirror.NewSet(r, rediskey.Reactions, log, mirror.Query(db, selectReactions)),
	}
}

// Put sets the viewer's reaction to someone else's record. A nil kind stays as it was.
// Changing the kind does not make the reaction newer.
func (s *Service) Put(ctx context.Context, viewer account.Viewer, recordID int64, kind *Kind) error {
	if err := fault.OneOf("kind", kind, Kinds); err != nil {
		return err
	}
	var place *int
	if kind != nil {
		place = new(slices.Index(Kinds, *kind) + 1)
	}
	written, err := upsertReaction(ctx, s.db, viewer.ID, recordID, place, s.now())
	if err != nil {
		return err
	}
	if written.Order == 0 {
		return fault.Field("", "reaction.own_record")
	}
	s.follow(ctx, recordID, written)
	return nil
}

// Delete withdraws the viewer's reaction, if there is one, from a record that they may see.
func (s *Service) Delete(ctx context.Context, viewer account.Viewer, recordID int64) error {
	written, err := deleteReaction(ctx, s.db, viewer.ID, recordID)
	if err == nil && written.Order != 0 {
		s.follow(ctx, recordID, written)
	}
	return err
}

func (s *Service) follow(ctx context.Context, recordID int64, written mirror.Write) {
	s.byRecord.Follow(ctx, rediskey.ID(recordID), written)
	s.ranking.Nudge()
}

// Tallies returns a tally for each record, from Redis. The caller has checked that the viewer may see them.
func (s *Service) Tallies(ctx context.Context, viewer account.Viewer, records []int64) ([]Tally, error) {
	answers, err := s.byRecord.Ask(ctx, mirror.Owners(records), viewer.ID)
	if err != nil {
		return nil, err
	}
	tallies := make([]Tally, len(answers))
	for i, answer := range answers {
		tallies[i] = Tally{Count: answer.Size, Mine: kindAt(answer.Values[0])}
	}
	return tallies, nil
}
