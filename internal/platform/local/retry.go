package local

import (
	"context"
	"errors"
	"time"
)

const retryInterval = 20 * time.Millisecond

// errNotYet marks a failure that waiting may cure.
var errNotYet = errors.New("not ready")

// retry calls try until it returns something other than errNotYet, and returns
// its last error once limit has passed.
func retry(ctx context.Context, limit time.Duration, try func(context.Context) error) error {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for ctx.Err() == nil {
		err := try(limited)
		if !errors.Is(err, errNotYet) {
			return err
		}
		select {
		case <-time.After(retryInterval):
		case <-limited.Done():
			if ctx.Err() == nil {
				return err
			}
		}
	}
	return ctx.Err()
}
