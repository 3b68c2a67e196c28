package feed

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strconv"

	"pastime/internal/platform/rediskey"
	"pastime/internal/rank"
)

// orderSize returns how many entries a snapshot holds. Only the whole of Hot comes from Redis;
// the other orders cost a lookup or a dozen for each entry, so they take fewer.
func (q Query) orderSize() int {
	if q.Sort == Hot && q.Category == "" {
		return 1000
	}
	return 6 * PageSize
}

// order is a snapshot of the top of a ranking. A reader pages through the one that they started on,
// because a cursor alone repeats and skips records when scores move.
type order struct {
	id      uint64 // 0 if the snapshot is gone
	entries []rank.Entry
}

// keepOrder stores a snapshot under a hash of its content, so an unchanged order is stored once.
func (s *Service) keepOrder(ctx context.Context, entries []rank.Entry) order {
	data := make([]byte, 0, 8*len(entries))
	for _, entry := range entries {
		data = binary.AppendVarint(binary.AppendVarint(data, entry.RecordID), entry.Score)
	}
	sum := sha256.Sum256(data)
	o := order{id: binary.BigEndian.Uint64(sum[:]) | 1, entries: entries}
	// If this fails, the reader's next page finds the snapshot gone, which it can cope with.
	s.redis.Cache.Set(ctx, s.orderKey(o.id), data, rediskey.FeedOrder.Lifetime)
	return o
}

func (s *Service) findOrder(ctx context.Context, id uint64) order {
	data, err := s.redis.Cache.Get(ctx, s.orderKey(id)).Bytes()
	if err != nil {
		return order{}
	}
	o := order{id: id}
	for r := bytes.NewReader(data); r.Len() > 0; {
		recordID, _ := binary.ReadVarint(r)
		score, _ := binary.ReadVarint(r)
		o.entries = append(o.entries, rank.Entry{RecordID: recordID, Score: score})
	}
	return o
}

func (s *Service) orderKey(id uint64) string {
	return s.redis.Key(rediskey.FeedOrder, strconv.FormatUint(id, 16))
}

// whole reports whether the snapshot holds every record that was ranked.
func (o order) whole(q Query) bool { return o.id != 0 && len(o.entries) < q.orderSize() }

// after returns the snapshot's entries that rank below last.
func (o order) after(last rank.Entry) []rank.Entry {
	i, found := slices.BinarySearchFunc(o.entries, last, func(a, b rank.Entry) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.RecordID, a.RecordID))
	})
	if found {
		i++
	}
	return o.entries[i:]
}

func recordIDs(entries []rank.Entry) []int64 {
	ids := make([]int64, len(entries))
	for i, entry := range entries {
		ids[i] = entry.RecordID
	}
	return ids
}
