package moderation

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"pastime/internal/comment"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/record"
)

// Outcomes lists the ways to settle a report.
var Outcomes = []Outcome{Dismissed, Hidden, Suspended}

// Report is a report as an admin sees it.
type Report struct {
	ID        int64
	Kind      Kind
	TargetID  int64
	AuthorID  int64  // 0 once the account is deleted
	Reporter  string // empty once the account is deleted
	Reason    Reason
	Detail    string
	Evidence  Evidence
	Pictures  []string
	CreatedAt time.Time
	Outcome   Outcome // empty while it is open
}

// Target returns what the report is about.
func (r Report) Target() Target { return Target{r.Kind, r.TargetID} }

// Allows reports whether an outcome has anything to act on.
func (r Report) Allows(outcome Outcome) bool {
	return outcome == Dismissed || r.AuthorID != 0 && (outcome != Hidden || r.Kind != Account)
}

const reportColumns = `
	SELECT r.id, r.target, r.target_id, coalesce(r.author_id, 0), coalesce(a.username, ''), r.reason, r.detail, r.evidence, r.pictures,
		r.created_at, coalesce(r.outcome, '')
	FROM reports r LEFT JOIN accounts a ON a.id = r.reporter_id AND a.status <> 'deleting'`

// Queue returns a stretch of the reports with an outcome, and how many there are. The open ones, which have none,
// come oldest first, and the others newest first. The caller has checked that an admin asks.
func (s *Service) Queue(ctx context.Context, outcome Outcome, offset, limit int) ([]Report, int, error) {
	which, order := ` WHERE r.outcome = $1`, ` ORDER BY r.settled_at DESC, r.id DESC`
	if outcome == "" {
		which, order = ` WHERE r.settled_at IS NULL AND $1 = ''`, ` ORDER BY r.id`
	}
	total, err := postgres.Value[int](ctx, s.db, `SELECT count(*) FROM reports r`+which, outcome)
	if err != nil {
		return nil, 0, err
	}
	reports, err := postgres.Rows[Report](ctx, s.db, reportColumns+which+order+` OFFSET $2 LIMIT $3`, outcome, offset, limit)
	return reports, total, err
}

// RequirePicture returns fault.ErrNotFound unless a report captured the picture.
func (s *Service) RequirePicture(ctx context.Context, id int64, name string) error {
	return postgres.ExecOne(ctx, s.db, `SELECT FROM reports WHERE id = $1 AND $2 = ANY(pictures)`, id, name)
}

// Take returns a report, and keeps other admins from settling any until tx ends.
func Take(ctx context.Context, tx pgx.Tx, id int64) (Report, error) {
	if err := postgres.Lock(ctx, tx, "reports"); err != nil {
		return Report{}, err
	}
	return postgres.Row[Report](ctx, tx, reportColumns+` WHERE r.id = $1`, id)
}

// SettleAll gives every open report of a target one outcome.
func SettleAll(ctx context.Context, tx pgx.Tx, t Target, outcome Outcome, now time.Time) error {
	return postgres.Exec(ctx, tx, `
		UPDATE reports SET outcome = $3, settled_at = $4 WHERE target = $1 AND target_id = $2 AND settled_at IS NULL`,
		t.Kind, t.ID, outcome, now)
}

// Reopen puts back in the queue a report and those that were settled with it. A person has one open report
// of a target at most, so one whose reporter has filed again since is dismissed instead.
func Reopen(ctx context.Context, tx pgx.Tx, id int64) error {
	return postgres.Exec(ctx, tx, `
		WITH together AS (
			SELECT r.id, r.reporter_id IS NOT NULL AND row_number() OVER (PARTITION BY r.reporter_id ORDER BY r.id DESC) > 1 OR EXISTS (
				SELECT FROM reports WHERE (reporter_id, target, target_id) = (r.reporter_id, r.target, r.target_id) AND settled_at IS NULL
			) AS repeated
			FROM reports r JOIN reports one USING (target, target_id, outcome, settled_at) WHERE one.id = $1)
		UPDATE reports r SET outcome = CASE WHEN repeated THEN 'dismissed' END, settled_at = CASE WHEN repeated THEN settled_at END
		FROM together WHERE together.id = r.id`, id)
}

// SetHidden hides a record or a comment from everyone but its author, or shows it again.
// It reports whether that was a change, which it is not for one that has been deleted.
func SetHidden(ctx context.Context, tx pgx.Tx, t Target, hidden bool) (bool, error) {
	switch t.Kind {
	case Record:
		return record.SetHidden(ctx, tx, t.ID, hidden)
	case Comment:
		return comment.SetHidden(ctx, tx, t.ID, hidden)
	}
	return false, fault.Field("", "admin.cannot_hide")
}
