// Package fault holds the errors that a person is meant to read.
// Every other error is a bug or an outage, and is only logged.
package fault

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// Kind says what went wrong. The web layer maps each kind to one HTTP status.
type Kind int

// The kinds of fault.
const (
	Invalid Kind = iota + 1
	NotFound
	SignedOut
	Forbidden
	TooLarge
	TooMany
	Unavailable
	NotAllowed // a method that the address does not take
	Internal   // stands in for an error that may not be shown
	Conflict   // a form changed what has been changed elsewhere too
)

// Error is a fault with a message that is safe to show.
type Error struct {
	Kind       Kind
	Message    string        // an id in the message catalogues
	Field      string        // the form field at fault, if there is one
	Limit      int           // the number that the message mentions, if any
	RetryAfter time.Duration // when trying again may work
	Upload     int           // which of a field's files is at fault, from 1; Name is then its name
	Clash      *Clash        // of a Conflict
	Mentions
}

// Clash is how a form stands against a row that was changed after the form was drawn.
type Clash struct {
	Theirs    map[string]string // by field: the saved value of each that is in conflict
	Unchanged []string          // the fields that the person left as they were
}

// Mentions is what a message about a file may name besides a limit.
type Mentions struct {
	N, Line           int
	Name, Value, File string
}

// Faults that need no detail. What a viewer may not see is ErrNotFound too.
var (
	ErrNotFound  = &Error{Kind: NotFound, Message: "error.not_found"}
	ErrSignedOut = &Error{Kind: SignedOut, Message: "error.signed_out"}
	ErrBusy      = &Error{Kind: Unavailable, Message: "error.busy", RetryAfter: 5 * time.Second}
	ErrDown      = &Error{Kind: Unavailable, Message: "error.down", RetryAfter: 5 * time.Second}
)

func (e *Error) Error() string {
	if e.Field == "" {
		return e.Message
	}
	return e.Field + ": " + e.Message
}

// Field refuses the value of a form field.
func Field(field, message string) error {
	return &Error{Kind: Invalid, Field: field, Message: message}
}

// Limit refuses a value for being past a limit, which the message states.
func Limit(field, message string, limit int) error {
	return &Error{Kind: Invalid, Field: field, Message: message, Limit: limit}
}

// Range refuses a number outside least..most. A nil value is a field that was left out, and passes.
func Range(field string, n *int, least, most int) error {
	switch {
	case n == nil:
		return nil
	case *n < least:
		return Limit(field, "error.too_small", least)
	case *n > most:
		return Limit(field, "error.too_big", most)
	}
	return nil
}

// OneOf refuses a value that is not among the choices. A nil value passes.
func OneOf[T comparable](field string, value *T, choices []T) error {
	if value != nil && !slices.Contains(choices, *value) {
		return Field(field, "error.not_a_choice")
	}
	return nil
}

// Is reports whether err is a fault of the given kind.
func Is(err error, kind Kind) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Kind == kind
}

// UnlessGone returns nil for a NotFound, and any other error as it is. It is for work that has lost its subject.
func UnlessGone(err error) error {
	if Is(err, NotFound) {
		return nil
	}
	return err
}

// OfFile has a refusal say which of a field's files it is about, counted from 1. Any other error is passed on.
func OfFile(err error, place int, name string) error {
	refusal, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	named := *refusal
	named.Upload, named.Name = place, name
	return &named
}

// Wrap has an error say what was being done, for the log. Defer it at the top of each exported method of a service.
// It leaves an Error as it is, as that is for a person to read.
func Wrap(err *error, doing string) {
	if _, shown := (*err).(*Error); *err != nil && !shown { //nolint:errorlint // One that is wrapped already has a cause to log.
		*err = fmt.Errorf("%s: %w", doing, *err)
	}
}
