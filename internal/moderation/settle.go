package moderation

import (
	"cmp"
	"context"
	"time"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// Take returns a report, and keeps other admins from settling any until tx ends.
func Take(ctx context.Context, tx *postgres.Tx, id int64) (Report, error) {
	if err := postgres.Lock(ctx, tx, settlingLock); err != nil {
		return Report{}, err
	}
	return postgres.Row[Report](ctx, tx, reportColumns+` WHERE r.id = $2`, 0, id)
}

// Settled is a report that has just got its outcome.
type Settled struct {
	ID       int64
	Reporter int64 // 0 once the account is deleted
}

// SettleAll gives every open report of a target one outcome.
func SettleAll(ctx context.Context, tx *postgres.Tx, t Target, outcome Outcome, now time.Time) ([]Settled, error) {
	return postgres.Rows[Settled](ctx, tx, `
		UPDATE reports SET outcome = $3, settled_at = $4 WHERE target = $1 AND target_id = $2 AND settled_at IS NULL
		RETURNING id, coalesce(reporter_id, 0)`, t.Kind, t.ID, outcome, now)
}

// Reopen puts back in the queue a report and those that were settled with it. A person
// has one open report of the same evidence at most, so one whose reporter has filed again since is dismissed instead.
func (s *Service) Reopen(ctx context.Context, tx *postgres.Tx, id int64) (err error) {
	defer fault.Wrap(&err, "put reports back in the queue")
	reporters, err := postgres.Values[int64](ctx, tx, `
		WITH together AS (
			SELECT r.id, r.reporter_id IS NOT NULL AND row_number() OVER (PARTITION BY r.reporter_id, r.evidence, r.pictures ORDER BY r.id DESC) > 1
				OR EXISTS (
					SELECT FROM reports WHERE settled_at IS NULL
						AND (reporter_id, target, target_id, evidence, pictures) = (r.reporter_id, r.target, r.target_id, r.evidence, r.pictures)
				) AS repeated
			FROM reports r JOIN reports one USING (target, target_id, outcome, settled_at) WHERE one.id = $1)
		UPDATE reports r SET outcome = CASE WHEN repeated THEN 'dismissed' END, settled_at = CASE WHEN repeated THEN settled_at END
		FROM together WHERE together.id = r.id RETURNING coalesce(r.reporter_id, 0)`, id)
	if err != nil {
		return err
	}
	return cmp.Or(s.events.Reports.Publish(ctx, tx, reporters), s.notifications.QueueChanged(ctx, tx))
}
