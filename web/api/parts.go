package api

import (
	"cmp"
	"fmt"
	"strconv"

	"pastime/internal/account"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/web/request"
)

// ByID is the id in a path. Huma reads only the embedded structs that are exported.
type ByID struct {
	ID int64 `path:"id"`
}

// ByDay is a day of a hobby in a path.
type ByDay struct {
	ByID
	Day string `path:"day" doc:"YYYY-MM-DD, or today." example:"today"`
}

// date takes "today" by the person's own calendar.
func (in ByDay) date(r *request.Request) (day.Date, error) {
	if in.Day == "today" {
		return r.View.Today, nil
	}
	return parseDate("day", in.Day)
}

// parseDate gives 0 for a parameter that was left out.
func parseDate(field, sent string) (day.Date, error) {
	d, err := day.Parse(sent)
	if err != nil && sent != "" {
		return 0, fault.Field(field, "error.not_a_date")
	}
	return d, nil
}

// Keyed is the key of a write that adds something.
type Keyed struct {
	Key string `header:"Idempotency-Key" maxLength:"255" doc:"Any text that is new. The same request with the same key adds nothing, for 7 days."`
}

// Paged is a place in a list.
type Paged struct {
	After string `query:"after" doc:"The next of the page before."`
}

var errBadCursor = fault.Field("after", "api.bad_cursor")

// number reads a cursor that is one. The first page is after 0.
func (in Paged) number() (int64, error) {
	n, err := strconv.ParseUint(in.After, 10, 63)
	if err != nil && in.After != "" {
		return 0, errBadCursor
	}
	return int64(n), nil
}

// ListOf is a page of the list under something with an id.
type ListOf struct {
	ByID
	Paged
}

// page is a part of a list.
type page[T any] struct {
	Items []T    `json:"items"`
	Next  string `json:"next,omitempty" doc:"Send it as after for the next page. The last page has none."`
}

// cursor writes a cursor whose zero value is the end of its list.
func cursor[T comparable](next T) string {
	if next == *new(T) {
		return ""
	}
	return fmt.Sprint(next)
}

// each converts a list. The result is never nil, which would be null.
func each[From, To any](all []From, convert func(From) To) []To {
	converted := make([]To, len(all))
	for i, one := range all {
		converted[i] = convert(one)
	}
	return converted
}

// orZero returns the fields of a body that may be left out.
func orZero[T any](body *T) T { return *cmp.Or(body, new(T)) }

// typed writes a number as a form's field would have it. A nil one stays nil.
func typed(number *float64) *string {
	if number == nil {
		return nil
	}
	return new(strconv.FormatFloat(*number, 'f', -1, 64))
}

// Person is someone, by name.
type Person struct {
	Username string `json:"username"`
	Name     string `json:"name"`
}

func personOf(a account.Author) Person { return Person{a.Username, a.Name} }
