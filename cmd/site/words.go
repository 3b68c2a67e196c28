package main

import (
	"errors"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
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
		return errors.New(text.Printable(english.Fault(f)))
	}
	return errors.New(f.Field + ": " + english.Fault(f))
}
