package rank

import (
	"context"
	"errors"
	"fmt"

	"github.com/redis/go-redis/v9"
)

// The sorted set holds two members beside the records, with negative scores so that they never rank.
// Being inside the set, they are lost, kept and rolled back together with the scores.
const (
	cursorMember = "cursor" // the seq of the last row copied
	stampMember  = "stamp"  // when the set last caught up, in Unix milliseconds
)

const (
	projectBatch = 1000
	memberDigits = 15
)

// The scores are absolute, and nothing is done if the cursor has moved, so running twice is safe.
var applyScores = redis.NewScript(`
if -tonumber(redis.call('ZSCORE', KEYS[1], 'cursor') or 0) ~= tonumber(ARGV[1]) then return 0 end
local add, remove = {}, {}
for i = 2, #ARGV, 2 do
  if ARGV[i] == '0' then
    remove[#remove + 1] = ARGV[i + 1]
  else
    add[#add + 1] = ARGV[i]
    add[#add + 1] = ARGV[i + 1]
  end
end
if #remove > 0 then redis.call('ZREM', KEYS[1], unpack(remove)) end
if #add > 0 then redis.call('ZADD', KEYS[1], unpack(add)) end
return 1`)

// project copies the score table's rows past the set's cursor. An empty Redis is rebuilt
// by this same loop, and one that came back with old data is replayed by it.
func (s *Service) project(ctx context.Context) error {
	for cursor := s.cursor.Load(); ; {
		rows, err := selectScoresFrom(ctx, s.db, cursor, projectBatch)
		if err != nil {
			return err
		}
		applied, caughtUp := false, len(rows) < projectBatch
		if len(rows) == 0 && cursor > 0 { // The set is ahead of the table, so it is not this table's.
			err = s.discard(ctx)
		} else {
			applied, err = s.apply(ctx, cursor, rows, caughtUp)
		}
		if err != nil || applied && caughtUp {
			return err
		}
		if cursor, err = s.mark(ctx, cursorMember); err != nil {
			return err
		}
	}
}

func (s *Service) apply(ctx context.Context, cursor int64, rows []scoreRow, caughtUp bool) (bool, error) {
	args, last := append(make([]any, 0, 2*len(rows)+5), cursor), cursor
	for _, row := range rows {
		if row.Seq > cursor {
			args, last = append(args, row.Score, member(row.RecordID)), row.Seq
		}
	}
	args = append(args, -last, cursorMember)
	if caughtUp {
		args = append(args, -s.now().UnixMilli(), stampMember)
	}
	applied, err := applyScores.Run(ctx, s.redis.Cache, []string{s.key}, args...).Bool()
	if err != nil {
		return false, fmt.Errorf("project the ranking: %w", err)
	}
	s.cursor.Store(last)
	return applied, nil
}

// mark reads the cursor or the stamp; 0 if the set lacks it.
func (s *Service) mark(ctx context.Context, name string) (int64, error) {
	score, err := s.redis.Cache.ZScore(ctx, s.key, name).Result()
	if err != nil && !errors.Is(err, redis.Nil) {
		return 0, fmt.Errorf("read the ranking's %s: %w", name, err)
	}
	return int64(-score), nil
}

func (s *Service) discard(ctx context.Context) error { return s.redis.Cache.Unlink(ctx, s.key).Err() }

// member pads an id, because Redis orders equal scores as text.
func member(recordID int64) string { return fmt.Sprintf("%0*d", memberDigits, recordID) }
