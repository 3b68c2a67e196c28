package moderation

import (
	"context"
	"fmt"
	"time"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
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
	Subject
}

// Subject is what a report is about, as it is now.
type Subject struct {
	State       State
	Edited      bool   // its text is no longer that of the evidence
	Author      string // the username; empty once the account is deleted
	Suspended   bool   // the author
	RecordOwner string // the username of the author of the record, or of the one that the comment is on; empty once that is gone
	Hobby       string // of that record, if it is in sight

	AuthorSight, RecordSight, CommentSight Sight

	Organised bool // It is a club that the admin organises.
}

// State is what has become of a record, a comment or a club. That of an account is Standing until it is Gone.
type State string

// The states.
const (
	Standing State = "standing"
	Withheld State = "hidden"  // by a moderator
	Blocked  State = "blocked" // a comment, by a block between its writer and the record's author
	Gone     State = "gone"
)

// Sight is how an admin can open something. The empty Sight is not at all.
type Sight string

// The ways.
const (
	InSight   Sight = "own"     // as they open anything
	AsVisitor Sight = "visitor" // it is public, but a block or a report of their own is in the way
)

// Target returns what the report is about.
func (r Report) Target() Target { return Target{r.Kind, r.TargetID} }

// InForce reports whether the report's outcome still holds its subject, so that undoing it changes more than the queue.
func (r Report) InForce() bool {
	return r.Outcome == Hidden && r.State == Withheld || r.Outcome == Suspended && r.Suspended
}

// Allows reports whether an outcome has anything to act on.
func (r Report) Allows(outcome Outcome) bool {
	if r.Kind == Club {
		return outcome == Dismissed || outcome == Hidden && r.State != Gone
	}
	return outcome == Dismissed || r.AuthorID != 0 && (outcome != Hidden || r.Kind != Account)
}

// sight is SQL for the Sight of the admin $1, given a query for what the viewer %[1]s may see.
func sight(query string) string {
	return fmt.Sprintf(`CASE WHEN EXISTS (%s) THEN 'own' WHEN EXISTS (%s) THEN 'visitor' ELSE '' END`, fmt.Sprintf(query, "$1"), fmt.Sprintf(query, "0"))
}

// reportColumns is a Report as the admin $1 sees it.
var reportColumns = `
	SELECT r.id, r.target, r.target_id, coalesce(r.author_id, 0), coalesce(a.username, ''), r.reason, r.detail, r.evidence, r.pictures,
		r.created_at, coalesce(r.outcome, ''),
		CASE WHEN club.id IS NOT NULL THEN CASE WHEN club.closed THEN 'hidden' ELSE 'standing' END
			WHEN author.id IS NULL OR r.target = 'record' AND rec.id IS NULL OR r.target = 'comment' AND c.id IS NULL THEN 'gone'
			WHEN r.target = 'record' AND rec.hidden OR c.hidden THEN 'hidden'
			WHEN rec.account_id IN (SELECT id FROM blocked_with(c.account_id)) THEN 'blocked' ELSE 'standing' END,
		coalesce(r.evidence->>'text' <> CASE r.target WHEN 'record' THEN rec.note WHEN 'comment' THEN c.body ELSE author.bio END, false),
		coalesce(author.username, ''), coalesce(author.status = 'suspended', false), coalesce(owner.username, ''),
		coalesce((SELECT name FROM hobbies WHERE id = rec.hobby_id AND seen.record <> ''), ''), seen.*,
		EXISTS (SELECT FROM club_members WHERE club_id = club.id AND account_id = $1 AND organiser)
	FROM reports r
	LEFT JOIN accounts a ON a.id = r.reporter_id AND a.status <> 'deleting'
	LEFT JOIN accounts author ON author.id = r.author_id AND author.status <> 'deleting'
	LEFT JOIN clubs club ON club.id = r.target_id AND r.target = 'club'
	LEFT JOIN comments c ON c.id = r.target_id AND r.target = 'comment'
	LEFT JOIN records rec ON rec.id = (r.evidence->'record')::bigint
	LEFT JOIN accounts owner ON owner.id = rec.account_id AND owner.status <> 'deleting',
	LATERAL (SELECT ` + sight(`SELECT FROM visible_accounts(%[1]s) WHERE id = author.id`) + `, ` +
	sight(`SELECT FROM visible_records(%[1]s) WHERE id = rec.id`) + `, ` +
	sight(`SELECT FROM visible_comments(%[1]s) one, visible_records(%[1]s) its WHERE one.id = c.id AND its.id = rec.id`) + `
	) seen (author, record, comment)`

// Queue returns a stretch of the reports with an outcome, and how many there are. The open ones, which have none,
// come oldest first, and the others newest first. The caller has checked that an admin asks.
func (s *Service) Queue(ctx context.Context, admin account.Viewer, outcome Outcome, offset, limit int) (_ []Report, _ int, err error) {
	defer fault.Wrap(&err, "list reports")
	which, order := ` WHERE r.outcome = %s`, ` ORDER BY r.settled_at DESC, r.id DESC`
	if outcome == "" {
		which, order = ` WHERE r.settled_at IS NULL AND %s = ''`, ` ORDER BY r.id`
	}
	total, err := postgres.Value[int](ctx, s.db, `SELECT count(*) FROM reports r`+fmt.Sprintf(which, "$1"), outcome)
	if err != nil {
		return nil, 0, err
	}
	page := `SELECT id FROM reports r` + fmt.Sprintf(which, "$2") + order + ` OFFSET $3 LIMIT $4`
	reports, err := postgres.Rows[Report](ctx, s.db, reportColumns+` WHERE r.id IN (`+page+`)`+order, admin.ID, outcome, offset, limit)
	return reports, total, err
}

// RequirePicture returns fault.ErrNotFound unless a report captured the picture.
func (s *Service) RequirePicture(ctx context.Context, id int64, name string) (err error) {
	defer fault.Wrap(&err, "look for a report's picture")
	return postgres.ExecOne(ctx, s.db, `SELECT FROM reports WHERE id = $1 AND $2 = ANY(pictures)`, id, name)
}

// settlingLock makes all changes of an outcome take turns.
const settlingLock = "reports"
