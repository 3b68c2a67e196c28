package views

import (
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"pastime/internal/record"
)

// change gives each field within v another value in turn, and calls changed with its name.
func change(v reflect.Value, name string, changed func(string)) {
	if v.Kind() == reflect.Pointer {
		change(v.Elem(), name, changed)
		return
	}
	switch {
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(1, 0)))
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			change(value, name+"."+field.Name, changed)
		}
		return
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
	case v.Kind() == reflect.String:
		v.SetString("other")
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	default:
		v.SetInt(1)
	}
	changed(name)
	v.SetZero()
}

func TestACardThatDiffersInAnyFieldIsDrawnAgain(t *testing.T) {
	t.Parallel()
	card, blank := Card{Card: new(record.Card)}, &Card{Card: new(record.Card)}
	assert.True(t, card.equals(blank))
	change(reflect.ValueOf(&card).Elem(), "Card", func(field string) { assert.False(t, card.equals(blank), field) })
}
