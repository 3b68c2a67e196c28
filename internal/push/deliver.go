package push

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/riverqueue/river"

	"pastime/internal/notification"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/jobs"
	"pastime/internal/platform/outbound"
	"pastime/internal/platform/postgres"
)

const (
	// Gap is the least time between two pushes of one entry. The reactions in between come as one update.
	Gap = 10 * time.Minute
	// ClubGap is Gap for the records of a club, which come all day.
	ClubGap = 3 * time.Hour
	// OfUse is how long a push is worth sending. A reminder ends with its day.
	OfUse = 24 * time.Hour

	quarter = 15 * time.Minute // Quiet hours end on one in any zone, and a push that waits for that looks again at each.
	workers = 8
)

func gapOf(e notification.Event) time.Duration {
	if e.Kind == notification.ClubNews && e.Reason == notification.Shared {
		return ClubGap
	}
	return Gap
}

// job is one entry of an inbox, for one subscription, so that a retry for one repeats nothing for another.
type job struct {
	Subscription int64              `json:"subscription"`
	Event        notification.Event `json:"event"`
	Turn         time.Time          `json:"turn"` // the earliest that it may leave
}

func (job) Kind() string { return "push" }

func (j job) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: j.Kind()} }

// schedule gives an event's entry its next turn, unless one is still to come, which will tell of this event too.
func (s *Service) schedule(ctx context.Context, e notification.Event) error {
	subscriptions, err := selectSubscriptions(ctx, s.db, e.To, s.now())
	if err != nil || len(subscriptions) == 0 {
		return err
	}
	return fault.UnlessGone(s.db.InTx(ctx, func(tx *postgres.Tx) error {
		turn, err := claimTurn(ctx, tx, e, s.now())
		if err != nil {
			return err
		}
		for _, to := range subscriptions {
			if err := s.parts.Queue.Enqueue(ctx, tx, job{to.ID, e, turn}); err != nil {
				return err
			}
		}
		return nil
	}))
}

// work reads everything as it is when the push leaves, and sends nothing if a part of it has gone.
func (s *Service) work(ctx context.Context, j job) error {
	now := s.now()
	if now.Before(j.Turn) {
		return jobs.Later(j.Turn.Sub(now))
	}
	to, err := selectAddress(ctx, s.db, j.Event.To, j.Subscription, now)
	if err != nil {
		return fault.UnlessGone(err)
	}
	notice, err := s.noticeOf(ctx, j)
	if err != nil {
		return fault.UnlessGone(err)
	}
	switch wishes, err := selectPreferences(ctx, s.db, j.Event.To); {
	case err != nil || !wishes.Wants(j.Event.Kind):
		return err
	case wishes.QuietAt(now.In(notice.To.Viewer.Calendar().Zone).Hour()):
		return jobs.Later(now.Truncate(quarter).Add(quarter).Sub(now))
	}
	lifetime := j.Turn.Add(OfUse).Sub(now)
	if j.Event.Kind == notification.Reminder {
		lifetime = notice.DayLeft
	}
	return retryOf(s.send(ctx, to, s.message(notice, j.Event.Tag()), lifetime))
}

// noticeOf gives fault.ErrNotFound for a push that is no longer of use.
func (s *Service) noticeOf(ctx context.Context, j job) (n Notice, err error) {
	if n.Entry, err = s.parts.Notifications.EntryOf(ctx, j.Event); err != nil {
		return n, err
	}
	if useful, err := s.useful(ctx, j, n.Entry); err != nil || !useful {
		return n, cmp.Or[error](err, fault.ErrNotFound)
	}
	n.To, err = s.parts.Frames.Of(ctx, j.Event.To)
	n.Day, n.DayLeft = j.Event.Day, n.To.Viewer.Calendar().Left(s.now())
	return n, err
}

// useful has a push that was held up give way to its entry's next turn, so that a night's reactions are one push in the morning.
func (s *Service) useful(ctx context.Context, j job, entry notification.Entry) (bool, error) {
	switch late := s.now().Sub(j.Turn); {
	case j.Event.Kind == notification.Reminder:
		return s.parts.StillToDo(ctx, j.Event)
	case !entry.Unread || late >= OfUse:
		return false, nil
	case late < Gap:
		return true, nil
	}
	return isLatestTurn(ctx, s.db, j.Event, j.Turn)
}

// retryOf returns the outcome of a push as the queue wants it.
func retryOf(err error) error {
	failure, tried := errors.AsType[*sendError](err)
	switch {
	case !tried:
		return err
	case failure.gone():
		return nil
	case errors.Is(err, outbound.ErrRefused) || !failure.passing():
		return fmt.Errorf("%w: %w", jobs.ErrPermanent, err)
	case failure.retryAfter > 0:
		return jobs.Later(min(failure.retryAfter, OfUse))
	}
	return err
}
