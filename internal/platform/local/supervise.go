package local

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"
)

const (
	startLimit = 5 * time.Minute // long enough to replay a log after a crash
	minBackoff = 100 * time.Millisecond
	maxBackoff = 5 * time.Second
	steadyRun  = time.Minute // a run this long resets the back-off
)

// startServer launches the server and waits until it takes queries.
func startServer(ctx context.Context, l *launcher, command []string) (*process, error) {
	p, err := l.launch(ctx, l.stopSignal, command)
	if err != nil {
		return nil, err
	}
	err = retry(ctx, startLimit, func(ctx context.Context) error {
		select {
		case <-p.done:
			return errors.New("it ended before it took a query")
		default:
		}
		if err := l.ping(ctx); err != nil {
			return fmt.Errorf("%w: %w", errNotYet, err)
		}
		return nil
	})
	if err != nil {
		return nil, errors.Join(err, p.stop())
	}
	return p, nil
}

// supervise calls serve, and again whenever its process ends, until stop is
// called. Only the first call is bound to ctx and may fail for good.
func supervise(ctx context.Context, log *slog.Logger, serve func(context.Context) (*process, error)) (stop func() error, err error) {
	p, err := serve(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stopped := make(chan error, 1)
	go func() { stopped <- keepAlive(ctx, log, p, serve) }()
	return func() error {
		cancel()
		return <-stopped
	}, nil
}

func keepAlive(ctx context.Context, log *slog.Logger, p *process, serve func(context.Context) (*process, error)) error {
	backoff := minBackoff
	for {
		since := time.Now()
		select {
		case <-ctx.Done():
			return p.stop()
		case <-p.done:
		}
		if time.Since(since) >= steadyRun {
			backoff = minBackoff
		}
		for err := cmp.Or(p.stop(), errors.New("it was shut down")); err != nil; p, err = serve(ctx) {
			if ctx.Err() != nil {
				return nil
			}
			log.Error("private server is down", "error", err, "restart_in", backoff)
			select {
			case <-ctx.Done():
				return nil
			case <-time.After(backoff):
			}
			backoff = min(2*backoff, maxBackoff)
		}
		log.Info("private server restarted")
	}
}
