package views

import (
	"net/url"

	"github.com/a-h/templ"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
)

// Form is what a form shows: its values, and why they were refused if they were.
type Form struct {
	Values url.Values
	Fault  *fault.Error
}

// Get returns a field's value, mended so that it can be shown.
func (f Form) Get(name string) string { return text.Mend(f.Values.Get(name)) }

// Or returns the form with defaults, as pairs of names and values, for the fields that it lacks.
func (f Form) Or(pairs ...string) Form {
	values := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		values.Set(pairs[i], pairs[i+1])
	}
	for name, value := range f.Values {
		values[name] = value
	}
	return Form{Values: values, Fault: f.Fault}
}

// refuses reports whether one of the named fields is at fault.
func (f Form) refuses(names ...string) bool {
	for _, name := range names {
		if f.Fault != nil && f.Fault.Field == name {
			return true
		}
	}
	return false
}

// Field describes a field of a form.
type Field struct {
	Name, Label, Hint string
	ID                string // if not the name, which another form on the page may have too
	Optional          bool   // says so beside the label
	Attributes        templ.Attributes
}

func (f Field) id() string {
	if f.ID != "" {
		return f.ID
	}
	return f.Name
}

// aria ties a control to its hint and its fault. A refused control takes the focus.
func (f Field) aria(form Form) templ.Attributes {
	switch {
	case form.refuses(f.Name):
		return templ.Attributes{"aria-describedby": f.id() + "-fault", "aria-invalid": "true", "autofocus": true}
	case f.Hint != "":
		return templ.Attributes{"aria-describedby": f.id() + "-hint"}
	}
	return nil
}

func wholeNumber(least, most int) templ.Attributes {
	return templ.Attributes{"type": "number", "inputmode": "numeric", "min": least, "max": most}
}

// blankZero shows a number whose zero means "not said".
func blankZero(n int) string {
	if n == 0 {
		return ""
	}
	return number(n)
}
