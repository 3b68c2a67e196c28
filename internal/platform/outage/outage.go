// Package outage tells a server that is away from a bug.
package outage

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/redis/go-redis/v9"
)

// Is reports whether err means that PostgreSQL or Redis cannot serve just now, so that trying again may work.
func Is(err error) bool {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		// Connection failures, lack of resources, a server going down or coming up, and a deadlock's loser.
		return slices.Contains([]string{"08", "40", "53", "57"}, pgErr.Code[:2])
	}
	_, network := errors.AsType[net.Error](err)
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	return network || connecting || pgconn.SafeToRetry(err) ||
		errors.Is(err, context.DeadlineExceeded) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) ||
		errors.Is(err, redis.ErrPoolTimeout) || redis.IsLoadingError(err) || redis.IsReadOnlyError(err) ||
		redis.IsClusterDownError(err) || redis.IsMasterDownError(err) || redis.IsOOMError(err)
}
