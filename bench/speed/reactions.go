package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"

	"pastime/internal/platform/postgres"
)

const mostTargets = 5000

// pairing gives the nth reaction its member and record. No pair comes twice, so each write is an insert.
type pairing struct {
	members []member
	records []int64
	viral   bool // A record gets every member's reaction before the next gets any.
}

func (p pairing) nth(n int) (member, int64) {
	who, place := n%len(p.members), n/len(p.members)
	if !p.viral {
		place += who
	}
	return p.members[who], p.records[place%len(p.records)]
}

func (p pairing) size() int { return len(p.members) * len(p.records) }

func reactionTo(record int64, cookie string) call {
	page := "/records/" + strconv.FormatInt(record, 10)
	return call{method: http.MethodPut, path: page + "/reaction", cookie: cookie, status: http.StatusSeeOther, location: page}
}

// pairing picks public records that no member wrote or reacted to, and has each member visit the site first.
func (s *stage) pairing(ctx context.Context) (p pairing, err error) {
	if err := s.withdrawWrites(ctx); err != nil {
		return p, err
	}
	p.members = s.members
	if p.records, err = postgres.Values[int64](ctx, s.db, `
		SELECT id FROM visible_records(0) r
		WHERE account_id > $1 AND NOT EXISTS (SELECT FROM reactions WHERE record_id = r.id AND account_id <= $1)
		ORDER BY id DESC LIMIT $2`, s.members[len(s.members)-1].id, mostTargets); err != nil {
		return p, err
	}
	if len(p.records) == 0 {
		return p, errors.New("no record is left to react to")
	}
	_, err = load(ctx, s.site.addr, bounds{connections, timeout, len(s.members)}, visits(s.members, "/today"))
	return p, err
}

// committed fails a round unless the table gained a row for each acknowledgement, and then withdraws them.
func (s *stage) committed(table string, t trial) trial {
	return func(ctx context.Context) (result, error) {
		r, err := t(ctx)
		if err != nil {
			return r, err
		}
		found, err := postgres.Value[int](ctx, s.db, `SELECT count(*) FROM `+table+` WHERE counted AND created_at > (TABLE bench.seeded)`)
		if err != nil {
			return r, err
		}
		if found != r.done {
			return r, fmt.Errorf("%d writes were acknowledged, and %s gained %d rows", r.done, table, found)
		}
		return r, s.withdrawWrites(ctx)
	}
}

func (s *stage) overHTTP(p pairing, htmx bool) trial {
	reacted := []mark{{`data-reacted="true"`, 1}}
	return s.committed("reactions", s.counted(func(ctx context.Context) (result, error) {
		return load(ctx, s.site.addr, bounds{connections, s.span(), p.size()}, func(n int) call {
			who, record := p.nth(n)
			q := reactionTo(record, who.cookie)
			if htmx {
				q.htmx, q.status, q.location, q.marks = true, http.StatusOK, "", reacted
			}
			return q
		})
	}))
}

// plainInserts writes the same pairs, each in a transaction of its own.
func (s *stage) plainInserts(p pairing) trial {
	const insert = `INSERT INTO bench.reactions (record_id, account_id, kind, created_at) VALUES ($1, $2, 1, $3)`
	return s.committed("bench.reactions", func(ctx context.Context) (result, error) {
		conns := make([]*pgx.Conn, connections)
		for i := range conns {
			c, err := pgx.Connect(ctx, s.servers.DatabaseURL)
			if err != nil {
				return result{}, err
			}
			defer c.Close(ctx)
			// A new backend's first insert loads its caches, which the site's pool did long ago.
			if err := rehearse(ctx, c, insert, p.records[0], p.members[0].id, time.Now()); err != nil {
				return result{}, err
			}
			conns[i] = c
		}
		return drive(ctx, bounds{connections, s.span(), p.size()}, func(worker, n int) error {
			who, record := p.nth(n)
			return postgres.Exec(ctx, conns[worker], insert, record, who.id, time.Now())
		})
	})
}

func rehearse(ctx context.Context, c *pgx.Conn, sql string, args ...any) error {
	tx, err := c.Begin(ctx)
	if err != nil {
		return err
	}
	return errors.Join(postgres.Exec(ctx, tx, sql, args...), tx.Rollback(ctx))
}

func (s *stage) spreadReactions(ctx context.Context) (match, error) {
	p, err := s.pairing(ctx)
	return match{s.overHTTP(p, false), s.plainInserts(p)}, err
}

func (s *stage) cardReactions(ctx context.Context) (match, error) {
	p, err := s.pairing(ctx)
	return match{s.overHTTP(p, true), s.plainInserts(p)}, err
}

func (s *stage) viralReactions(ctx context.Context) (match, error) {
	spread, err := s.pairing(ctx)
	if err != nil {
		return match{}, err
	}
	viral := spread
	viral.viral = true
	// A viral record is being read, so its mirror is there to be kept up.
	_, err = fetch(ctx, s.site.addr, visits(s.members, fmt.Sprint("/records/", viral.records[0]), cardOf(viral.records[0]))(0))
	return match{s.overHTTP(viral, false), s.overHTTP(spread, false)}, err
}
