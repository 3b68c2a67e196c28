package main

import (
	"context"
	"errors"
	"log"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"pastime/internal/platform/postgres"
)

const connections = 32

// result is one measurement.
type result struct {
	done       int
	rate       float64
	p99        time.Duration
	sql, trips float64 // for each request
}

// trial takes one measurement.
type trial func(context.Context) (result, error)

// bounds end a load: after some time, or after some requests if that comes first.
type bounds struct {
	workers int
	span    time.Duration
	most    int // 0 for any number
}

func (s *stage) round() bounds { return bounds{workers: connections, span: s.span()} }

// drive numbers the requests from 0. Those in flight at the end are finished and counted, and so is their time.
func drive(ctx context.Context, b bounds, do func(worker, n int) error) (result, error) {
	var next atomic.Int64
	took := make([][]time.Duration, b.workers)
	group, running := errgroup.WithContext(ctx)
	began := time.Now()
	for worker := range b.workers {
		group.Go(func() error {
			for at := time.Now(); at.Sub(began) < b.span && running.Err() == nil; {
				n := int(next.Add(1)) - 1
				if b.most > 0 && n >= b.most {
					break
				}
				if err := do(worker, n); err != nil {
					return err
				}
				now := time.Now()
				took[worker], at = append(took[worker], now.Sub(at)), now
			}
			return nil
		})
	}
	err := group.Wait()
	elapsed, all := time.Since(began), slices.Concat(took...)
	switch {
	case ctx.Err() != nil:
		return result{}, context.Cause(ctx)
	case err != nil:
		return result{}, err
	case len(all) == 0:
		return result{}, errors.New("the round was too short for one request")
	}
	return result{done: len(all), rate: float64(len(all)) / elapsed.Seconds(), p99: p99(all)}, nil
}

// load drives a server over HTTP. One wrong answer fails it.
func load(ctx context.Context, addr string, b bounds, nth func(int) call) (result, error) {
	conns, err := dialAll(ctx, addr, b.workers)
	defer closeAll(conns)
	if err != nil {
		return result{}, err
	}
	return drive(ctx, b, func(worker, n int) error {
		_, err := conns[worker].do(nth(n))
		return err
	})
}

// With these a timetable holds even if an answer takes a quarter of a second.
const timetableConnections = 100

// onTimetable sends a request at each tick, whether or not the last has been answered. It returns how long each took, by its path.
func onTimetable(ctx context.Context, addr string, every, span time.Duration, nth func(int) call) (map[string][]time.Duration, error) {
	conns, err := dialAll(ctx, addr, timetableConnections)
	defer closeAll(conns)
	if err != nil {
		return nil, err
	}
	var mu sync.Mutex
	took, began := map[string][]time.Duration{}, time.Now()
	_, err = drive(ctx, bounds{len(conns), span + timeout, max(1, int(span/every))}, func(worker, n int) error {
		time.Sleep(time.Until(began.Add(time.Duration(n) * every)))
		q, sent := nth(n), time.Now()
		_, err := conns[worker].do(q)
		mu.Lock()
		defer mu.Unlock()
		took[q.path] = append(took[q.path], time.Since(sent))
		return err
	})
	if late := time.Since(began) - span; err == nil && late > time.Second {
		log.Printf("A timetable ended %.1f s late, so its load was less than it says.", late.Seconds())
	}
	return took, err
}

// inTurn numbers the calls itself, so that they go on from one round to the next.
func inTurn(nth func(int) call) func() call {
	var next atomic.Int64
	return func() call { return nth(int(next.Add(1)) - 1) }
}

// counted adds what the servers did meanwhile, by their own statistics, so background work is included.
func (s *stage) counted(t trial) trial {
	return func(ctx context.Context) (result, error) {
		sqlBefore, tripsBefore, err := s.totals(ctx)
		if err != nil {
			return result{}, err
		}
		r, err := t(ctx)
		if err != nil {
			return result{}, err
		}
		sql, trips, err := s.totals(ctx)
		// One of each is the reading itself.
		r.sql, r.trips = (sql-sqlBefore-1)/float64(r.done), (trips-tripsBefore-1)/float64(r.done)
		return r, err
	}
}

// totals counts a round trip for each read of a socket by Redis, so a pipeline is one.
func (s *stage) totals(ctx context.Context) (sql, trips float64, err error) {
	if sql, err = postgres.Value[float64](ctx, s.db, `SELECT sum(calls)::float8 FROM bench.pg_stat_statements(false)`); err != nil {
		return 0, 0, err
	}
	info := s.admin.InfoMap(ctx, "stats")
	if err := info.Err(); err != nil {
		return 0, 0, err
	}
	trips, err = strconv.ParseFloat(info.Item("Stats", "total_reads_processed"), 64)
	return sql, trips, err
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return nil
	}
}
