package main

import (
	"errors"

	"pastime/internal/platform/fault"
	"pastime/views/messages"
)

// inEnglish words a fault, which otherwise prints as the id of its message.
func inEnglish(err error) error {
	f, ok := errors.AsType[*fault.Error](err)
	if !ok {
		return err
	}
	text := messages.In("en").With(f.Message, messages.Args{Limit: f.Limit})
	if f.Field != "" {
		text = f.Field + ": " + text
	}
	return errors.New(text)
}
