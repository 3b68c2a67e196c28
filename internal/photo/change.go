package photo

import (
	"context"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
)

// Change is what happens to a record's photos. The zero Change leaves them as they are.
type Change struct {
	Add    []Stored
	Remove []int64
	Alts   map[int64]string
}

// Check tidies the descriptions and refuses one that is too long.
func (c Change) Check() error {
	for i := range c.Add {
		if err := text.Line("alt", &c.Add[i].Alt, MaxAlt); err != nil {
			return err
		}
	}
	for id, alt := range c.Alts {
		if err := text.Line("photos", &alt, MaxAlt); err != nil {
			return err
		}
		c.Alts[id] = alt
	}
	return nil
}

// Apply makes a checked change to a record that tx has locked. A photo that the record has is not added again.
func (c Change) Apply(ctx context.Context, tx pgx.Tx, recordID int64) error {
	if len(c.Add)+len(c.Remove)+len(c.Alts) == 0 {
		return nil
	}
	count, err := writeChange(ctx, tx, recordID, c)
	if err == nil && count > MaxPerRecord {
		return fault.Limit("photos", "photo.too_many", MaxPerRecord)
	}
	return err
}
