package history

import (
	"fmt"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
)

// Message is an id in the message catalogues, with what fills its blanks.
type Message struct {
	ID string
	Args
}

// Args is what a message may mention. In Result.LeftOut, N counts the cases and the rest tell of the first.
type Args struct {
	N, Limit, Line    int
	Name, Value, File string
}

// Fault says why a file cannot be read.
type Fault struct {
	Kind fault.Kind
	Message
}

func (f *Fault) Error() string {
	return fmt.Sprintf("%s:%d: %s %q", f.File, f.Line, f.ID, f.Value)
}

// Unwrap returns the same as a fault.Error, which pages and commands know how to word.
func (f *Fault) Unwrap() error {
	mentions := fault.Mentions{N: f.N, Line: f.Line, Name: f.Name, Value: f.Value, File: f.File}
	return &fault.Error{Kind: f.Kind, Message: f.ID, Field: "file", Limit: f.Limit, Mentions: mentions}
}

// place is a line of a file, or the whole file if the line is 0.
type place struct {
	file string
	line int
}

func (p place) message(id string, args Args) Message {
	args.File, args.Line = quotable(p.file), p.line
	args.Name, args.Value = quotable(args.Name), quotable(args.Value)
	return Message{ID: id, Args: args}
}

func (p place) fault(id string, args Args) error {
	return &Fault{Kind: fault.Invalid, Message: p.message(id, args)}
}

func (p place) tooLarge(id string, limit int) error {
	return &Fault{Kind: fault.TooLarge, Message: p.message(id, Args{Limit: limit})}
}

// quotable makes a piece of a file short, and safe to store and to print on a terminal.
func quotable(s string) string {
	const most = 100
	return text.Printable(text.Mend(text.Excerpt(s, most)))
}
