package notification

import (
	"context"
	"slices"

	"pastime/internal/platform/event"
	"pastime/internal/platform/mirror"
	"pastime/internal/platform/postgres"
)

// MostUnread is where counting stops.
const MostUnread = 100

// QueueUnread reads the number of an account's unread entries, up to MostUnread, as part of a pipeline.
func (s *Service) QueueUnread(ctx context.Context, p *mirror.Pipeline, accountID int64) mirror.Result[int] {
	return s.unread.Queue(ctx, p, accountID)
}

// recount drops some accounts' unread counts, and has their open pages look again.
func (s *Service) recount(ctx context.Context, accounts ...int64) {
	for batch := range slices.Chunk(accounts, batchSize) {
		s.unread.Drop(ctx, batch...)
		s.Nudge(ctx, batch...)
	}
}

func (s *Service) recountAfter(tx *postgres.Tx, accounts ...int64) {
	tx.AfterCommit(func(ctx context.Context) { s.recount(ctx, accounts...) })
}

// subscribe follows the writes that can bring a notification into sight, or take it out.
func (s *Service) subscribe(events *event.Bus) {
	recountSelected := func(ctx context.Context, tx *postgres.Tx, sql string, ids []int64) error {
		accounts, err := postgres.Values[int64](ctx, tx, sql, ids)
		s.recountAfter(tx, accounts...)
		return err
	}
	events.Status.Subscribe(func(ctx context.Context, tx *postgres.Tx, e event.Status) error {
		return recountSelected(ctx, tx, toldOfAccounts, []int64{e.Account})
	})
	events.HobbyDelete.Subscribe(func(_ context.Context, tx *postgres.Tx, e event.HobbyDelete) error {
		s.recountAfter(tx, e.Account) // Its reminders go with it.
		return nil
	})
	events.Records.Subscribe(func(ctx context.Context, tx *postgres.Tx, e event.Records) error {
		if !e.Visibility {
			return nil
		}
		return recountSelected(ctx, tx, toldOfRecords, e.IDs)
	})
	events.Comments.Subscribe(func(ctx context.Context, tx *postgres.Tx, e event.Comments) error {
		return recountSelected(ctx, tx, toldOfComments, e.IDs)
	})
	events.Follow.Subscribe(func(_ context.Context, tx *postgres.Tx, e event.Pair) error {
		s.recountAfter(tx, e.A, e.B)
		return nil
	})
	events.Block.Subscribe(func(ctx context.Context, tx *postgres.Tx, e event.Pair) error {
		return recountSelected(ctx, tx, toldOfPair, []int64{e.A, e.B})
	})
	for _, topic := range []*event.Topic[[]int64]{&events.Reports, &events.Clubs} {
		topic.Subscribe(func(_ context.Context, tx *postgres.Tx, accounts []int64) error {
			s.recountAfter(tx, accounts...)
			return nil
		})
	}
}

// Each of these selects the accounts whose unread count depends on the ids in $1.
const (
	toldOfRecords  = `SELECT DISTINCT account_id FROM notifications WHERE record_id = ANY($1) AND unread`
	toldOfComments = `SELECT DISTINCT account_id FROM notifications WHERE comment_id = ANY($1)`
	toldOfAccounts = `
		SELECT unnest($1::bigint[]) UNION SELECT account_id FROM notifications WHERE actor_id = ANY($1) AND unread
		UNION SELECT n.account_id FROM notifications n JOIN records r ON r.id = n.record_id WHERE r.account_id = ANY($1) AND n.unread`
	toldOfPair = `
		SELECT unnest($1::bigint[]) UNION SELECT n.account_id FROM notifications n JOIN records r ON r.id = n.record_id
		WHERE n.actor_id = ANY($1) AND r.account_id = ANY($1) AND n.actor_id <> r.account_id AND n.unread`
)
