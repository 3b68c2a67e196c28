package request

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"pastime/internal/account"
	"pastime/internal/photo"
	"pastime/internal/platform/day"
	"pastime/internal/platform/edit"
	"pastime/internal/platform/fault"
)

// Value returns a field as it was sent; empty if it was left out.
func (r *Request) Value(name string) string { return r.Form.Values.Get(name) }

// Version returns what a form says that it was drawn from.
func (r *Request) Version() edit.Version { return edit.Version(r.Value("version")) }

// NewPassword returns the password that a form sets.
func (r *Request) NewPassword() account.NewPassword {
	return account.NewPassword{Password: r.Value("password"), Disconnect: r.Value("revoke_tokens") == "on", Once: r.Value("once")}
}

// Text returns a field, or nil if it was left out.
func (r *Request) Text(name string) *string {
	if !r.Form.Values.Has(name) {
		return nil
	}
	return new(r.Value(name))
}

// Choice returns a field that names one of several things, or nil if it is empty.
func Choice[T ~string](r *Request, name string) *T {
	if r.Value(name) == "" {
		return nil
	}
	return new(T(r.Value(name)))
}

// Number returns a whole number, or nil if the field is blank.
// One too big for an int becomes the biggest, for the caller's limit to refuse.
func (r *Request) Number(name string) *int {
	typed := strings.TrimSpace(r.Value(name))
	if typed == "" {
		return nil
	}
	n, err := strconv.Atoi(width.Fold.String(typed))
	if errors.Is(err, strconv.ErrSyntax) {
		r.Refuse(fault.Field(name, "error.not_a_number"))
	}
	return &n
}

// NumberOrZero is Number for a field that can be emptied to say "none".
func (r *Request) NumberOrZero(name string) *int {
	if !r.Form.Values.Has(name) {
		return nil
	}
	return cmp.Or(r.Number(name), new(0))
}

// Bool returns a field that says "true" or "false", or nil if it was left out.
func (r *Request) Bool(name string) *bool {
	return Read(r, name, func(typed string) (bool, error) {
		return typed == "true", fault.OneOf(name, &typed, []string{"true", "false"})
	})
}

// IDField returns a field that holds an id. Anything else gives 0.
func (r *Request) IDField(name string) int64 { return id(r.Value(name)) }

// IDFields is IDField for a field that may be sent many times.
func (r *Request) IDFields(name string) (ids []int64) {
	for _, value := range r.Form.Values[name] {
		ids = append(ids, id(value))
	}
	return ids
}

// Photos returns a day's new photos. "alt" describes them in order; given once, it describes them all.
func (r *Request) Photos() (all []photo.Upload) {
	alts := slices.Concat(r.Form.Values["alt"], []string{r.Value("alt")})
	for i, file := range r.Files("photos") {
		all = append(all, photo.Upload{ReadSeeker: file, Name: file.Name, Alt: alts[min(i, len(alts)-1)]})
	}
	return all
}

// PictureSize returns the size of a picture that the query asks for.
func (r *Request) PictureSize() photo.Size {
	if r.Value("size") == "thumb" {
		return photo.Thumb
	}
	return photo.Display
}

// Date returns a field that must hold a date.
func (r *Request) Date(name string) day.Date {
	d, err := day.Parse(strings.TrimSpace(r.Value(name)))
	if err != nil {
		r.Refuse(fault.Field(name, "error.not_a_date"))
	}
	return d
}

// OptionalDate is Date for a field that may be blank.
func (r *Request) OptionalDate(name string) *day.Date {
	if strings.TrimSpace(r.Value(name)) == "" {
		return nil
	}
	return new(r.Date(name))
}

// Month returns the first day of the month that a field names as YYYY-MM, or nil for anything else.
func (r *Request) Month(name string) *day.Date {
	first, err := day.Parse(r.Value(name) + "-01")
	if err != nil {
		return nil
	}
	return &first
}

// Read returns what a parser makes of a field, or nil if the field was left out.
func Read[T any](r *Request, name string, parse func(typed string) (T, error)) *T {
	if !r.Form.Values.Has(name) {
		return nil
	}
	value, err := parse(r.Value(name))
	r.Refuse(err)
	return &value
}

// Err returns the first fault among the files and the fields that were read.
func (r *Request) Err() error { return r.refusal }

// Refuse notes a fault for Err. A nil one changes nothing.
func (r *Request) Refuse(err error) { r.refusal = cmp.Or(r.refusal, err) }
