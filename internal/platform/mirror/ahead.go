package mirror

import (
	"context"

	"github.com/redis/go-redis/v9"
)

// Read is a look at a mirror that a request is about to take.
type Read struct {
	cache redis.UniversalClient
	key   string
	send  func(ctx context.Context, to redis.Cmdable) redis.Cmder
	sent  redis.Cmder
}

type readsKey struct{}

// ReadAhead takes several reads in one round trip, and returns a context in which they need none.
// That context does not see later writes to those mirrors, so it is for code that only reads.
func ReadAhead(ctx context.Context, reads ...Read) context.Context {
	earlier, _ := ctx.Value(readsKey{}).([]Read)
	var pipe redis.Pipeliner
	for i, read := range reads {
		if sentAhead(earlier, read.key) != nil {
			continue
		}
		if pipe == nil {
			pipe = read.cache.Pipeline()
		}
		reads[i].sent = read.send(ctx, pipe)
	}
	if pipe == nil {
		return ctx
	}
	_, _ = pipe.Exec(ctx) // A failed command is a miss.
	return context.WithValue(ctx, readsKey{}, append(reads, earlier...))
}

func (r Read) take(ctx context.Context) redis.Cmder {
	earlier, _ := ctx.Value(readsKey{}).([]Read)
	if cmd := sentAhead(earlier, r.key); cmd != nil {
		return cmd
	}
	return r.send(ctx, r.cache)
}

func sentAhead(reads []Read, key string) redis.Cmder {
	for _, read := range reads {
		if read.key == key && read.sent != nil {
			return read.sent
		}
	}
	return nil
}
