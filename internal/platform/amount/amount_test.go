package amount_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/amount"
	"pastime/internal/platform/fault"
)

func TestAnAmountIsReadAsPeopleTypeIt(t *testing.T) {
	t.Parallel()
	for want, typings := range map[string][]string{
		"5.2":     {"5.2", "5,2", " 5.2 km ", "5.2KM", "５．２", "５，２ｋｍ", "5.2㎞", "5.20000"},
		"0":       {"", " ", "0", "0,0"},
		"0.125":   {".125", "0,125"},
		"42.195":  {"42.195"},
		"1200":    {"1200", "1 200", "1,200.0", "1200."},
		"1200.5":  {"1,200.5", "1.200,5", "1\u00a0200,5"},
		"1000000": {"1,000,000", "1.000.000"},
	} {
		for _, typed := range typings {
			got, err := amount.Parse("amount", typed, "km")
			require.NoError(t, err, typed)
			assert.Equal(t, want, got.String(), typed)
		}
	}
}

func TestWhatIsNoAmountIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	for message, typings := range map[string][]string{
		"amount.not_a_number": {"1e9", "NaN", "Inf", "km", ".", "1.2.3", "5 2", "1:30", "1/2", "0x10", "10³", "5²", "1½", "①", "5\n2"},
		"error.too_small":     {"-1", "−0.5"},
		"error.too_big":       {"1000000.001", "99999999999999999999999"},
		"amount.two_ways":     {"1,200", "42,195 km"},
		"amount.too_fine":     {"0.0001"},
		"amount.other_unit":   {"3 miles", "5k"},
	} {
		for _, typed := range typings {
			_, err := amount.Parse("amount", typed, "km")
			f, refused := errors.AsType[*fault.Error](err)
			require.True(t, refused, typed)
			assert.Equal(t, [2]string{"amount", message}, [2]string{f.Field, f.Message}, typed)
		}
	}
}

func TestAnAmountSurvivesAFormAndJSON(t *testing.T) {
	t.Parallel()
	dice := rand.New(rand.NewPCG(20, 1))
	for range 2000 {
		want := amount.Amount(dice.Int64N(int64(amount.Max) >> dice.IntN(30)))
		typed, err := amount.Parse("amount", want.String(), "")
		require.NoError(t, err)
		encoded, err := json.Marshal(want)
		require.NoError(t, err)
		var decoded amount.Amount
		require.NoError(t, json.Unmarshal(encoded, &decoded))
		require.Equal(t, [2]amount.Amount{want, want}, [2]amount.Amount{typed, decoded})
	}
	assert.Equal(t, "1,234,567.89", amount.Amount(1_234_567_890).Grouped())
}

func TestLengthsConvert(t *testing.T) {
	t.Parallel()
	assert.Equal(t, "0.621371", amount.Between("KM", "miles").String())
	assert.Equal(t, "3.107", amount.Between("km", "마일").Of(5*amount.One).String())
	assert.Equal(t, "1609.344", amount.Between("mile", "m").String())
	assert.Zero(t, amount.Between("km", "pages"))
}
