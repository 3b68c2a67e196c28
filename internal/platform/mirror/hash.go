package mirror

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"log/slog"
	"maps"

	"github.com/redis/go-redis/v9"

	"pastime/internal/platform/memo"
	"pastime/internal/platform/rediskey"
)

// Hash mirrors single rows by id. A key is a hash of the row, as JSON, or of a pending fill's ticket.
type Hash[T any] struct {
	redis   *rediskey.Redis
	family  *rediskey.Family
	load    func(ctx context.Context, ids []int64) (map[int64]T, error)
	log     *slog.Logger
	fills   flights[map[int64]T]
	decoded memo.JSON[T]
}

// NewHash returns a mirror that fills from load.
func NewHash[T any](r *rediskey.Redis, family *rediskey.Family, log *slog.Logger,
	load func(ctx context.Context, ids []int64) (map[int64]T, error),
) *Hash[T] {
	return &Hash[T]{redis: r, family: family, load: load, log: log}
}

const takeTicket = `
redis.call('HSET', KEYS[1], 'fill', ARGV[1])
if redis.call('PTTL', KEYS[1]) < 0 then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
return 1`

// A Drop since the fill began has taken the ticket with it.
// The row goes in before the ticket comes out, as an emptied hash loses its expiry.
const storeRow = `
if redis.call('HGET', KEYS[1], 'fill') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'row', ARGV[2])
return redis.call('HDEL', KEYS[1], 'fill')`

// Get returns those of the rows that exist, in one round trip when they are warm. They are shared: read them only.
func (h *Hash[T]) Get(ctx context.Context, ids ...int64) (map[int64]T, error) {
	pipe := h.redis.Cache.Pipeline()
	cached := make([]*redis.StringCmd, len(ids))
	for i, id := range ids {
		cached[i] = pipe.HGet(ctx, h.key(id), "row")
	}
	_, _ = pipe.Exec(ctx) // A failed command is a miss.

	rows := make(map[int64]T, len(ids))
	var missed []int64
	for i, id := range ids {
		if row, ok := h.decoded.Decode(cached[i].Val()); ok {
			rows[id] = row
		} else {
			missed = append(missed, id)
		}
	}
	if len(missed) == 0 {
		return rows, nil
	}
	loaded, err := h.fillOnce(ctx, missed)
	maps.Copy(rows, loaded)
	return rows, err
}

// One is Get for a single row. One that does not exist gives the zero T.
func (h *Hash[T]) One(ctx context.Context, id int64) (T, error) {
	if row, ok := h.decoded.Decode(h.Ahead(id).take(ctx).(*redis.StringCmd).Val()); ok {
		return row, nil
	}
	loaded, err := h.fillOnce(ctx, []int64{id})
	return loaded[id], err
}

// Ahead is the read that One takes.
func (h *Hash[T]) Ahead(id int64) Read {
	key := h.key(id)
	return Read{cache: h.redis.Cache, key: key, send: func(ctx context.Context, to redis.Cmdable) redis.Cmder {
		return to.HGet(ctx, key, "row")
	}}
}

func (h *Hash[T]) fillOnce(ctx context.Context, ids []int64) (map[int64]T, error) {
	return h.fills.do(ctx, Owners(ids), func(ctx context.Context) (map[int64]T, error) { return h.fill(ctx, ids) })
}

func (h *Hash[T]) fill(ctx context.Context, ids []int64) (map[int64]T, error) {
	ticket := rand.Text()
	pipe := h.redis.Cache.Pipeline()
	for _, id := range ids {
		pipe.Eval(ctx, takeTicket, []string{h.key(id)}, ticket, h.family.Jittered().Milliseconds())
	}
	_, ticketErr := pipe.Exec(ctx)
	rows, err := h.load(ctx, ids)
	if err != nil || ticketErr != nil {
		return rows, err
	}
	for id, row := range rows {
		data, err := json.Marshal(row)
		if err != nil {
			return nil, err
		}
		pipe.Eval(ctx, storeRow, []string{h.key(id)}, ticket, data)
	}
	_, err = pipe.Exec(ctx)
	warn(ctx, h.log, h.family, err)
	return rows, nil
}

// Drop forgets rows after a commit that changed them.
func (h *Hash[T]) Drop(ctx context.Context, ids ...int64) {
	ctx, cancel := afterCommit(ctx)
	defer cancel()
	defer h.fills.wrote(Owners(ids)...)
	pipe := h.redis.Cache.Pipeline()
	for _, id := range ids {
		pipe.Unlink(ctx, h.key(id))
	}
	_, err := pipe.Exec(ctx)
	warn(ctx, h.log, h.family, err)
}

func (h *Hash[T]) key(id int64) string { return h.redis.Key(h.family, rediskey.ID(id)) }

// Owners spells row ids as the owners of sets.
func Owners(ids []int64) []string {
	owners := make([]string, len(ids))
	for i, id := range ids {
		owners[i] = rediskey.ID(id)
	}
	return owners
}
