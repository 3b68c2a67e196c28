// Package requestid ties the log lines of one request together.
package requestid

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"strconv"
)

type key struct{}

// New gives a context a fresh id. The id is no secret and grants nothing.
func New(ctx context.Context) (context.Context, string) {
	id := strconv.FormatUint(rand.Uint64()|1<<63, 16) // The top bit keeps the length fixed.
	return context.WithValue(ctx, key{}, id), id
}

// Logger returns a logger that adds the id to each line that is logged with such a context.
func Logger(log *slog.Logger) *slog.Logger { return slog.New(handler{log.Handler()}) }

type handler struct{ slog.Handler }

func (h handler) Handle(ctx context.Context, record slog.Record) error {
	if id, ok := ctx.Value(key{}).(string); ok {
		record = record.Clone()
		record.AddAttrs(slog.String("request", id))
	}
	return h.Handler.Handle(ctx, record)
}

func (h handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return handler{h.Handler.WithAttrs(attrs)}
}

func (h handler) WithGroup(name string) slog.Handler { return handler{h.Handler.WithGroup(name)} }
