package push

import (
	"context"
	"errors"
	"time"

	"pastime/internal/account"
	"pastime/internal/notification"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/outbound"
	"pastime/internal/platform/ratelimit"
	"pastime/internal/platform/rediskey"
)

// docs/user/limits.md lists the rate limits.
var tests = ratelimit.Rule{Name: "test-push", Count: 20, Per: time.Hour}

// SendTest pushes to one of the viewer's subscriptions at once, even in quiet hours, and says why if that fails.
func (s *Service) SendTest(ctx context.Context, viewer account.Viewer, id int64) (err error) {
	defer fault.Wrap(&err, "send a test push")
	to, err := selectAddress(ctx, s.db, viewer.ID, id, s.now())
	if err != nil {
		return err
	}
	if err := s.parts.Limiter.Allow(ctx, tests, rediskey.ID(viewer.ID)); err != nil {
		return err
	}
	person, err := s.parts.Frames.Of(ctx, viewer.ID)
	if err != nil {
		return err
	}
	err = s.send(ctx, to, s.message(Notice{To: person, Entry: notification.Entry{Kind: Test}}, string(Test)), time.Minute)
	switch failure, tried := errors.AsType[*sendError](err); {
	case !tried:
		return err
	case failure.gone():
		return fault.Field("", "push.gone")
	case errors.Is(err, outbound.ErrRefused):
		return fault.Field("", "push.not_allowed")
	case failure.status == 0:
		return &fault.Error{Kind: fault.Unavailable, Message: "push.unreachable"}
	default:
		return &fault.Error{Kind: fault.Unavailable, Message: "push.refused", Mentions: fault.Mentions{N: failure.status}}
	}
}
