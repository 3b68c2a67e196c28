package ui

import (
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/a-h/templ"

	"pastime/internal/hobby"
	"pastime/internal/platform/edit"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
	"pastime/views/messages"
)

// Form is what a form shows: its values, and why they were refused if they were.
type Form struct {
	Values   url.Values
	Fault    *fault.Error
	HadFiles bool // were sent with it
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
	f.Values = values
	return f
}

// Editing is Or for a form that edits a row: it has the row's fields, and carries their version.
// The named fields are numbers whose zero means "not said".
func (f Form) Editing(row edit.Fields, blankIfZero ...string) Form {
	pairs := []string{"version", string(row.Version())}
	for name, value := range row {
		if value == "0" && slices.Contains(blankIfZero, name) {
			value = ""
		}
		pairs = append(pairs, name, value)
	}
	return f.Or(pairs...)
}

// Ticked reports whether one of a field's boxes is ticked: as a refused form sent it, unless its person left it alone
// while another device changed it, and otherwise as it is saved.
func (f Form) Ticked(name, value string, saved bool) bool {
	if f.Fault == nil || f.Fault.Clash != nil && slices.Contains(f.Fault.Clash.Unchanged, value) {
		return saved
	}
	return slices.Contains(f.Values[name], value)
}

// Draft marks a form whose text static/files/drafts.js keeps.
func (f Form) Draft() templ.Attributes {
	if f.Fault != nil {
		return templ.Attributes{"data-draft": "refused"}
	}
	return templ.Attributes{"data-draft": true}
}

// InPlace has htmx send a form, so that it stays as it is if that fails, and only it is redrawn if it is refused.
func InPlace(id, path string) templ.Attributes {
	return templ.Attributes{"hx-post": path, "hx-select": "#" + id, "hx-swap": "outerHTML", "hx-sync": "this:drop"}
}

// theirs returns the value that was saved elsewhere, for a field that is in conflict.
func (f Form) theirs(name string) (string, bool) {
	if f.Fault == nil || f.Fault.Clash == nil {
		return "", false
	}
	value, clashes := f.Fault.Clash.Theirs[name]
	return value, clashes
}

// worded returns a field's value as its form shows it.
func (l Locale) worded(name, value string) string {
	n, _ := strconv.Atoi(value) // It is used only for fields that are numbers.
	switch {
	case value == "":
		return l.T("form.nothing")
	case name == "week_start":
		return l.Weekday(time.Weekday(n))
	case name == "day_start", name == "hour", name == "quiet_from", name == "quiet_until":
		return ClockHour(n)
	case name == "rhythm":
		return l.Rhythm(hobby.RhythmFrom(value), time.Monday)
	case name == "language":
		return messages.In(value).T("settings.own_name")
	case slices.Contains([]string{"audience", "category", "character", "colour", "enabled", "format", "joining", "level", "measure", "sticker", "suggested", "theme"}, name):
		return l.Public(name + "." + value)
	}
	return value
}

// refusal words a form's fault, with the name of the file that it is about.
func (l Locale) refusal(f *fault.Error) string {
	if f.Upload == 0 {
		return l.Fault(f)
	}
	return text.Isolated(f.Name) + ": " + l.Fault(f)
}

// Refuses reports whether one of the named fields is at fault.
func (f Form) Refuses(names ...string) bool {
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

// Aria ties a control to its hint and its fault. A refused control takes the focus.
func (f Field) Aria(form Form) templ.Attributes {
	switch _, clashes := form.theirs(f.Name); {
	case clashes:
		return templ.Attributes{"aria-describedby": f.id() + "-theirs"}
	case form.Refuses(f.Name):
		return templ.Attributes{"aria-describedby": f.id() + "-fault", "aria-invalid": "true", "autofocus": true}
	case f.Hint != "":
		return templ.Attributes{"aria-describedby": f.id() + "-hint"}
	}
	return nil
}

// WholeNumber returns the attributes of a field for a whole number.
func WholeNumber(least, most int) templ.Attributes {
	return templ.Attributes{"type": "number", "inputmode": "numeric", "min": least, "max": most}
}

// Decimal returns the attributes of a field for an amount. It is text, as a number field would drop a comma or a unit.
func Decimal() templ.Attributes {
	return templ.Attributes{"inputmode": "decimal", "autocomplete": "off"}
}
