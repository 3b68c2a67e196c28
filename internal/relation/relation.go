// Package relation owns follows and blocks. Two people who follow each other are friends.
package relation

import (
	"log/slog"

	"github.com/jackc/pgx/v5/pgxpool"

	"pastime/internal/platform/day"
	"pastime/internal/platform/mirror"
	"pastime/internal/platform/rediskey"
)

// Service manages follows and blocks.
type Service struct {
	db     *pgxpool.Pool
	now    day.Clock
	hidden *mirror.Set
}

// New returns the service.
func New(db *pgxpool.Pool, r *rediskey.Redis, now day.Clock, log *slog.Logger) *Service {
	return &Service{db: db, now: now, hidden: mirror.NewSet(r, rediskey.Blocks, log, mirror.Query(db, selectHidden))}
}
