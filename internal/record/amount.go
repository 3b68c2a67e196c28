package record

import (
	"cmp"
	"context"

	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// TypedAmount is an amount as a person wrote it. Only its hobby can read it, as it may name the unit.
type TypedAmount struct {
	Text  string
	Shown *string // the unit that stood beside the field; nil if the sender does not say
}

// read returns nil for a field that was left out.
func (t *TypedAmount) read(h hobby.Hobby) (*amount.Amount, error) {
	if t == nil {
		return nil, nil
	}
	read, err := amount.Parse("amount", t.Text, *cmp.Or(t.Shown, &h.Unit))
	return &read, err
}

// checkUnit refuses to save what was typed for a unit that the hobby no longer has.
func (t *TypedAmount) checkUnit(h hobby.Hobby, saving *amount.Amount) error {
	if saving == nil || *saving == 0 || t.Shown == nil || h.Unit == "" || amount.SameUnit(*t.Shown, h.Unit) {
		return nil
	}
	return &fault.Error{Kind: fault.Conflict, Field: "amount", Message: "amount.unit_changed", Mentions: fault.Mentions{Name: h.Unit}}
}

func convertAmounts(ctx context.Context, tx *postgres.Tx, hobbyID int64, factor amount.Factor) (affected, error) {
	return postgres.Row[affected](ctx, tx, `
		WITH converted AS (UPDATE records SET amount = round(amount * $2::numeric) WHERE hobby_id = $1 AND amount > 0 RETURNING id, audience)
		SELECT ARRAY(SELECT id FROM converted), EXISTS (SELECT FROM converted WHERE audience = 'public')`, hobbyID, factor.String())
}
