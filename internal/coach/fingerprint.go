package coach

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"pastime/internal/platform/day"
)

// keptSummary is a summary in Redis, with what is needed to tell that it still holds.
type keptSummary struct {
	Text        string    `json:"text"`
	Week        day.Range `json:"week"`
	Expires     time.Time `json:"expires"`
	Records     []int64   `json:"records"`
	Fingerprint string    `json:"fingerprint"`
}

func keep(summary Summary, b brief, expires time.Time) string {
	kept := keptSummary{Text: summary.Text, Week: summary.Week, Expires: expires, Fingerprint: b.fingerprint()}
	for _, e := range b.entries {
		kept.Records = append(kept.Records, e.ID)
	}
	encoded, _ := json.Marshal(kept) // These fields always encode.
	return string(encoded)
}

// ifCurrent returns a kept summary unless it has expired or what it drew on has changed. A new record is no change.
func (s *Service) ifCurrent(ctx context.Context, b brief, encoded string) (Summary, error) {
	var kept keptSummary
	if readable := json.Unmarshal([]byte(encoded), &kept) == nil; !readable || !s.now().Before(kept.Expires) {
		return Summary{}, nil
	}
	entries, err := selectEntries(ctx, s.db, b.hobby.ID, kept.Week, 7)
	b.entries = slices.DeleteFunc(entries, func(e entry) bool { return !slices.Contains(kept.Records, e.ID) })
	if err != nil || b.fingerprint() != kept.Fingerprint {
		return Summary{}, err
	}
	return Summary{Week: kept.Week, Text: kept.Text}, nil
}

func (b brief) fingerprint() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %t %#v", b.hobby.Name, b.hobby.Purpose, b.hobby.Unit, b.language, b.notes, b.entries))
	return hex.EncodeToString(sum[:16])
}
