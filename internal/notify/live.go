package notify

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/mirror"
)

// MaxStreams is how many streams one account may have open on one process.
const MaxStreams = 8

const publishTimeout = 2 * time.Second

var errTooManyStreams = &fault.Error{Kind: fault.TooMany, Message: "inbox.too_many_streams", RetryAfter: 30 * time.Second}

// Stream tells an open page when to look at the inbox again.
type Stream struct {
	Nudged  <-chan struct{} // nudges that come faster than they are taken become one
	Stopped <-chan struct{} // closed when the site shuts down
	Close   func()
}

// streams holds the nudge channels of this process's open pages, by account.
type streams struct {
	mu      sync.Mutex
	open    map[int64][]chan struct{}
	stopped chan struct{}
}

// Listen opens a stream for the viewer. The caller closes it.
func (s *Service) Listen(viewer account.Viewer) (Stream, error) {
	all := &s.streams
	all.mu.Lock()
	defer all.mu.Unlock()
	if len(all.open[viewer.ID]) >= MaxStreams {
		return Stream{}, errTooManyStreams
	}
	if all.open == nil {
		all.open = map[int64][]chan struct{}{}
	}
	nudged := make(chan struct{}, 1)
	all.open[viewer.ID] = append(all.open[viewer.ID], nudged)
	return Stream{Nudged: nudged, Stopped: all.stopped, Close: func() { all.remove(viewer.ID, nudged) }}, nil
}

func (all *streams) remove(accountID int64, nudged chan struct{}) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.open[accountID] = slices.DeleteFunc(all.open[accountID], func(c chan struct{}) bool { return c == nudged })
	if len(all.open[accountID]) == 0 {
		delete(all.open, accountID)
	}
}

// Nudge wakes the accounts' streams on every process. The message holds their ids and nothing else.
func (s *Service) Nudge(ctx context.Context, accounts ...int64) {
	if len(accounts) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), publishTimeout)
	defer cancel()
	if err := s.redis.Cache.Publish(ctx, s.channel(), strings.Join(mirror.Owners(accounts), " ")).Err(); err != nil {
		s.log.WarnContext(ctx, "open pages were not nudged", "error", err)
	}
}

func (s *Service) channel() string { return s.redis.Prefix() + "live" }

// Run feeds this process's streams from one subscription until ctx ends, and then stops them.
func (s *Service) Run(ctx context.Context) {
	defer close(s.streams.stopped)
	subscription := s.redis.Cache.Subscribe(ctx, s.channel())
	defer subscription.Close()
	messages := subscription.ChannelWithSubscriptions()
	for {
		select {
		case <-ctx.Done():
			return
		case received := <-messages:
			switch message := received.(type) {
			case *redis.Message:
				s.streams.wake(message.Payload)
			case *redis.Subscription:
				s.streams.wakeAll() // Messages may have been missed while there was no connection.
			default:
				<-ctx.Done() // The client was closed.
			}
		}
	}
}

func (all *streams) wake(accounts string) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for field := range strings.FieldsSeq(accounts) {
		id, _ := strconv.ParseInt(field, 10, 64) // Nonsense gives 0, which has no streams.
		nudge(all.open[id])
	}
}

func (all *streams) wakeAll() {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, channels := range all.open {
		nudge(channels)
	}
}

func nudge(channels []chan struct{}) {
	for _, nudged := range channels {
		select {
		case nudged <- struct{}{}:
		default:
		}
	}
}
