package moderation

import (
	"cmp"
	"context"
	"math"
	"time"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

const ownPageSize = 30

// Reported is someone whose account or words the viewer has reported. The names are empty once the account is deleted.
type Reported struct {
	Username, Name    string
	Followed, Blocked bool // by the viewer
}

// Own is a report as its reporter sees it.
type Own struct {
	ID        int64
	Kind      Kind
	TargetID  int64
	Reason    Reason
	Detail    string
	CreatedAt time.Time
	Outcome   Outcome // empty while it is open
	Hides     bool    // its target from the reporter
	InSight   bool    // the reporter can open its target
	Club      string  // the name, if that is one
	Reported
}

// OwnPage is some of a person's reports, the newest first.
type OwnPage struct {
	Reports []Own
	Next    int64 // what the next page comes before; 0 on the last
}

// Own returns the page of the viewer's reports before one, or the first page for 0.
func (s *Service) Own(ctx context.Context, viewer account.Viewer, before int64) (_ OwnPage, err error) {
	defer fault.Wrap(&err, "list one's own reports")
	reports, err := selectOwn(ctx, s.db, viewer.ID, cmp.Or(before, math.MaxInt64), ownPageSize+1)
	if len(reports) > ownPageSize {
		return OwnPage{Reports: reports[:ownPageSize], Next: reports[ownPageSize-1].ID}, err
	}
	return OwnPage{Reports: reports}, err
}

// HiddenAccount returns an account that nothing but the viewer's own report hides from them.
func (s *Service) HiddenAccount(ctx context.Context, viewer account.Viewer, username string) (_ Reported, err error) {
	defer fault.Wrap(&err, "read a reported account")
	return selectReported(ctx, s.db, viewer.ID, account.UsernameKey(username))
}

// ShowAgain stops the viewer's reports of a target from hiding it. The reports stand.
func (s *Service) ShowAgain(ctx context.Context, viewer account.Viewer, target Target) (err error) {
	defer fault.Wrap(&err, "show a reported thing again")
	return s.changeOwn(ctx, viewer, func(tx *postgres.Tx) error { return clearHides(ctx, tx, viewer.ID, target) })
}

// Withdraw takes one of the viewer's reports out of the queue, and shows them its target again.
// It returns the report's outcome, which is not Withdrawn if a moderator came first.
func (s *Service) Withdraw(ctx context.Context, viewer account.Viewer, id int64) (outcome Outcome, err error) {
	defer fault.Wrap(&err, "withdraw a report")
	err = s.changeOwn(ctx, viewer, func(tx *postgres.Tx) (err error) {
		if err := postgres.Lock(ctx, tx, settlingLock); err != nil {
			return err
		}
		var target Target
		if target, outcome, err = withdraw(ctx, tx, viewer.ID, id, s.now()); err != nil {
			return err
		}
		return cmp.Or(clearHides(ctx, tx, viewer.ID, target), s.notifications.QueueChanged(ctx, tx))
	})
	return outcome, err
}
