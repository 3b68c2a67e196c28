package webhook

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"pastime/internal/account"
	"pastime/internal/notification"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/jobs"
	"pastime/internal/platform/ratelimit"
	"pastime/internal/platform/rediskey"
)

// Waits is the time between one failed try and the next. With up to a tenth added to each, they come to about two days.
var Waits = []time.Duration{
	10 * time.Second, time.Minute, 5 * time.Minute, 30 * time.Minute, 2 * time.Hour, 6 * time.Hour, 12 * time.Hour, 24 * time.Hour,
}

// How long a delivery stays in its list, and how many of them a page shows.
const (
	Kept  = 30 * 24 * time.Hour
	Shown = 20
)

const busyWait = 2 * time.Second // for an account that has all of its workers

// Delivery is one event for one webhook.
type Delivery struct {
	ID, WebhookID int64
	MessageID     string // the same in each try
	Event         Event
	Tries         int
	Outcome       Outcome    // of the latest try
	Status        int        // of its answer; 0 if there was none
	NextAt        *time.Time // nil once it is over
}

type job struct {
	Delivery int64 `json:"delivery"`
}

func (job) Kind() string { return "webhook" }

func (j job) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: j.Kind()} }

// work makes a delivery's next try. A receiver's failure is its owner's business, and so no failure of the job.
func (s *Service) work(ctx context.Context, j job) error {
	owner, err := selectSender(ctx, s.db, j.Delivery)
	if err != nil {
		return fault.UnlessGone(err)
	}
	end, err := s.sending.Take(ctx, owner)
	if err != nil {
		return jobs.Later(busyWait)
	}
	defer end()
	d, err := selectDelivery(ctx, s.db, j.Delivery)
	if err == nil && d.NextAt != nil && !s.now().Before(*d.NextAt) {
		err = s.try(ctx, owner, &d)
	}
	if err != nil || d.NextAt == nil {
		return fault.UnlessGone(err)
	}
	return jobs.Later(max(d.NextAt.Sub(s.now()), 0))
}

// try reads the webhook as it is when the event leaves.
func (s *Service) try(ctx context.Context, owner int64, d *Delivery) error {
	w, err := selectWebhook(ctx, s.db, owner, d.WebhookID)
	if err != nil {
		return err
	}
	switch wanted, err := s.wanted(ctx, w, d.Event); {
	case err != nil:
		return err
	case !wanted:
		d.Outcome, d.Status, d.NextAt = Skipped, 0, nil
		return updateDelivery(ctx, s.db, *d)
	}
	reply := s.send(ctx, w, *d)
	if ctx.Err() != nil { // The site is stopping, which is not the receiver's failure.
		return ctx.Err()
	}
	if d.NextAt = nil; reply.outcome.passing() && d.Tries < len(Waits) {
		wait := max(Waits[d.Tries], min(reply.retryAfter, slices.Max(Waits)))
		d.NextAt = new(s.now().Add(wait + rand.N(wait/10)))
	}
	return s.note(ctx, w, d, reply)
}

func (s *Service) wanted(ctx context.Context, w Webhook, e Event) (bool, error) {
	active, err := selectActive(ctx, s.db, w.AccountID)
	switch {
	case err != nil || !active || !w.Enabled || !slices.Contains(w.Events, e.Type):
		return false, err
	case e.Type == Reminder:
		return s.parts.StillToDo(ctx, notification.Event{To: w.AccountID, Hobby: e.Data.Hobby.ID, Day: e.Data.Date})
	}
	return true, nil
}

// note stores a try, and turns off a webhook whose receiver has said that it wants no more.
func (s *Service) note(ctx context.Context, w Webhook, d *Delivery, r reply) error {
	d.Tries, d.Outcome, d.Status = d.Tries+1, r.outcome, r.status
	if r.outcome == Gone {
		if err := disable(ctx, s.db, w); err != nil {
			return err
		}
	}
	return updateDelivery(ctx, s.db, *d)
}

// docs/user/limits.md lists the rate limits.
var tests = ratelimit.Rule{Name: "test-webhook", Count: 30, Per: time.Hour}

// SendTest sends a Test to one of the viewer's webhooks at once, even if it is off, and only once.
func (s *Service) SendTest(ctx context.Context, viewer account.Viewer, id int64) (d Delivery, err error) {
	defer fault.Wrap(&err, "send a test to a webhook")
	w, err := selectWebhook(ctx, s.db, viewer.ID, id)
	if err != nil {
		return d, err
	}
	if err := s.parts.Limiter.Allow(ctx, tests, rediskey.ID(viewer.ID)); err != nil {
		return d, err
	}
	if d, err = insertDelivery(ctx, s.db, w.ID, s.event(viewer, Test, Data{Date: viewer.Calendar().Today(s.now())}), nil); err != nil {
		return d, err
	}
	lasting := context.WithoutCancel(ctx) // It is in the list by now, so it gets its outcome even if the person leaves.
	err = s.note(lasting, w, &d, s.send(lasting, w, d))
	return d, err
}

// Deliveries returns the latest of a webhook's, the newest first.
func (s *Service) Deliveries(ctx context.Context, w Webhook) (_ []Delivery, err error) {
	defer fault.Wrap(&err, "list a webhook's deliveries")
	return selectDeliveries(ctx, s.db, w.ID, Shown)
}

// Prune deletes the deliveries that are past Kept.
func (s *Service) Prune(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "prune webhook deliveries")
	return deleteOld(ctx, s.db, s.now().Add(-Kept))
}
