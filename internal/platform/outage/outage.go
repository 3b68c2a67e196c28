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

// ErrAway stands for a command that was not sent, because its server has stopped answering.
var ErrAway = errors.New("the Redis server is not answering")

// Is reports whether err means that PostgreSQL or Redis cannot serve just now, so that trying again may work.
func Is(err error) bool {
	if _, connecting := errors.AsType[*pgconn.ConnectError](err); connecting {
		return true
	}
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		// Connection failures, lack of resources, a server going down or coming up, a deadlock's loser,
		// and a primary that has become a standby.
		return slices.Contains([]string{"08", "40", "53", "57"}, pgErr.Code[:2]) || pgErr.Code == "25006"
	}
	_, network := errors.AsType[net.Error](err)
	return network || pgconn.SafeToRetry(err) ||
		slices.ContainsFunc(lost, func(target error) bool { return errors.Is(err, target) }) ||
		slices.ContainsFunc(refusals, func(prefix string) bool { return redis.HasErrorPrefix(err, prefix) })
}

var lost = []error{
	ErrAway, context.DeadlineExceeded, io.EOF, io.ErrUnexpectedEOF,
	redis.ErrPoolTimeout, redis.ErrClosed,
}

// refusals start the replies of a Redis that is starting, failing over, full, or unable to write to its disk.
var refusals = []string{
	"LOADING", "READONLY", "CLUSTERDOWN", "MASTERDOWN", "TRYAGAIN", "MOVED", "NOREPLICAS", "OOM", "MISCONF", "BUSY ",
	"EXECABORT", "max number of clients",
}
