package main

import (
	"errors"
	"strings"
	"unicode"

	"pastime/internal/platform/fault"
	"pastime/views/messages"
)

var english = messages.In("en")

// inEnglish words a fault, which otherwise prints as the id of its message.
func inEnglish(err error) error {
	f, ok := errors.AsType[*fault.Error](err)
	if !ok {
		return err
	}
	if f.Field == "" || f.File != "" {
		return errors.New(printable(english.Fault(f)))
	}
	return errors.New(f.Field + ": " + english.Fault(f))
}

// printable keeps a file's text from steering the terminal.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}
