package hobby

import (
	"context"

	"pastime/internal/platform/amount"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// UnitChange is what a person says about the amounts so far when they change a hobby's unit.
type UnitChange struct {
	Rename bool          // It is only a new name, and every figure stays.
	Factor amount.Factor // Otherwise, if it is not 0, the figures are converted.
}

// UnitQuestion is the message of a new unit that came without a UnitChange. The fault's N is how many records have an amount.
const UnitQuestion = "unit.question"

// factor returns what the hobby's amounts are to be multiplied by, or 0 if they stay.
// A weekly amount that the change leaves alone is converted with them.
func (u UnitChange) factor(ctx context.Context, tx *postgres.Tx, h Hobby, change *Change) (amount.Factor, error) {
	if change.Unit == nil || h.Unit == "" || amount.SameUnit(*change.Unit, h.Unit) || u.Rename {
		return 0, nil
	}
	stored, err := holdAmounts(ctx, tx, h.ID)
	switch {
	case err != nil || stored.Count == 0:
		return 0, err
	case u.Factor == 0:
		return 0, &fault.Error{Kind: fault.Invalid, Field: "unit_change", Message: UnitQuestion, Mentions: fault.Mentions{N: stored.Count, Name: h.Unit}}
	case u.Factor.Of(stored.Least) == 0:
		return 0, fault.Field("unit_factor", "unit.too_small")
	case u.Factor.Of(max(stored.Most, h.WeeklyAmount)) > amount.Max:
		return 0, fault.Limit("unit_factor", "unit.too_big", int(amount.Max/amount.One))
	}
	if change.WeeklyAmount == nil {
		change.WeeklyAmount = new(u.Factor.Of(h.WeeklyAmount))
	}
	return u.Factor, nil
}

type storedAmounts struct {
	Count       int
	Least, Most amount.Amount
}

// holdAmounts first takes the lock that keeps new records out.
func holdAmounts(ctx context.Context, tx *postgres.Tx, id int64) (storedAmounts, error) {
	if err := Seize(ctx, tx, id); err != nil {
		return storedAmounts{}, err
	}
	return postgres.Row[storedAmounts](ctx, tx, `
		SELECT count(*), coalesce(min(amount), 0), coalesce(max(amount), 0) FROM records WHERE hobby_id = $1 AND amount > 0`, id)
}

// AdoptUnit gives a checked unit to a hobby that WithAll holds, unless it has one.
func AdoptUnit(ctx context.Context, tx *postgres.Tx, id int64, unit string) error {
	return postgres.Exec(ctx, tx, `UPDATE hobbies SET unit = $2 WHERE id = $1 AND unit = '' AND $2 <> ''`, id, unit)
}

// DropUnit takes back a unit that a hobby adopted, unless it has another by now or something is measured in it.
func DropUnit(ctx context.Context, tx *postgres.Tx, id int64, unit string) error {
	return postgres.Exec(ctx, tx, `
		UPDATE hobbies SET unit = '' WHERE id = $1 AND unit = $2 AND $2 <> '' AND weekly_amount = 0
			AND NOT EXISTS (SELECT FROM records WHERE hobby_id = $1 AND amount > 0)`, id, unit)
}
