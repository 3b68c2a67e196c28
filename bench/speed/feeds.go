package main

import (
	"context"
	"fmt"
	"html"
	"net/url"
	"path/filepath"
	"regexp"
	"time"

	"golang.org/x/sync/errgroup"

	"pastime/internal/feed"
	"pastime/internal/platform/postgres"
	"pastime/internal/rank"
)

const (
	reactionsASecond, recordsASecond = 100, 20
	// Unpacking every answer would cost the load generator more than packing costs the site.
	unpackOneIn = 64
	// A few recounts fill the cores, and 32 at once would make a round last a minute.
	recountConnections = 4
)

var nextLink = regexp.MustCompile(`rel="next" href="([^"]+)"`)

func (s *stage) hotVisits() func(int) call { return visits(s.readers(), "/feed?sort=hot", fullPage) }

// busyFeed takes what the writes cost on their own out of the feed's queries and round trips.
func (s *stage) busyFeed(ctx context.Context) (match, error) {
	arrivals, err := s.arrivals(ctx)
	if err != nil {
		return match{}, err
	}
	m, err := s.againstFloor(ctx, s.hotVisits())
	m.subject = func(ctx context.Context) (result, error) {
		alone, err := s.counted(arrivals)(ctx)
		if err != nil {
			return result{}, err
		}
		var beside result
		r, err := s.counted(func(ctx context.Context) (r result, err error) {
			group, ctx := errgroup.WithContext(ctx)
			group.Go(func() (err error) { beside, err = arrivals(ctx); return err })
			group.Go(func() (err error) { r, err = load(ctx, s.site.addr, s.round(), s.hotVisits()); return err })
			err = group.Wait()
			return r, err
		})(ctx)
		share := float64(beside.done) / float64(r.done)
		r.sql, r.trips = max(0, r.sql-alone.sql*share), max(0, r.trips-alone.trips*share)
		return r, err
	}
	return m, err
}

// arrivals sends a round's worth of new reactions and records, on a timetable.
func (s *stage) arrivals(ctx context.Context) (trial, error) {
	w, err := s.writers(ctx)
	mix := mixOf(share{reactionsASecond, w.reactions}, share{recordsASecond, w.records})
	const every = time.Second / (reactionsASecond + recordsASecond)
	return func(ctx context.Context) (result, error) {
		_, err := onTimetable(ctx, s.site.addr, every, s.span(), mix)
		return result{done: max(1, int(s.span()/every))}, err
	}, err
}

func (s *stage) compressedFeed(ctx context.Context) (m match, err error) {
	plain := s.hotVisits()
	if m.yardstick, err = s.warmed(ctx, s.site, plain); err != nil {
		return m, err
	}
	m.subject, err = s.warmed(ctx, s.site, func(n int) call {
		q := plain(n)
		if q.gzip = true; n%unpackOneIn != 0 {
			q.marks = nil
		}
		return q
	})
	return m, err
}

// fallbackFeed asks a second site, whose cache is a socket that does not exist. Sessions stay in Redis.
func (s *stage) fallbackFeed(ctx context.Context) (m match, err error) {
	site, err := s.startSite(ctx, "fallback", "REDIS_CACHE_URL=unix://"+filepath.Join(s.dir, "absent.sock"))
	if err != nil {
		return m, err
	}
	s.extras = append(s.extras, site)
	if m.yardstick, err = s.warmed(ctx, s.site, s.hotVisits()); err == nil {
		m.subject, err = s.warmed(ctx, site, s.hotVisits())
	}
	return m, err
}

// recountedFeed is the best that such a feed could do: the floor, with one recount for each request.
func (s *stage) recountedFeed(ctx context.Context) (m match, err error) {
	if m.yardstick, err = s.warmed(ctx, s.site, s.hotVisits()); err != nil {
		return m, err
	}
	recounts, err := s.floor(ctx, bounds{workers: recountConnections, span: s.span()}, s.hotVisits(), s.servers.DatabaseURL)
	m.subject = s.counted(recounts)
	return m, err
}

func (s *stage) lastOfHot(ctx context.Context) (match, error) { return s.lastPage(ctx, feed.Hot) }
func (s *stage) lastOfNew(ctx context.Context) (match, error) { return s.lastPage(ctx, feed.Newest) }

// lastPage jumps to a feed's oldest records, as a walk there would take thousands of pages.
func (s *stage) lastPage(ctx context.Context, sort feed.Sort) (m match, err error) {
	path := "/feed?sort=" + string(sort)
	first, err := fetch(ctx, s.site.addr, visits(s.readers(), path, fullPage)(0))
	if err != nil {
		return m, err
	}
	link := nextLink.FindSubmatch(first.body)
	if link == nil {
		return m, fmt.Errorf("%s has no second page", path)
	}
	second, err := url.Parse(html.UnescapeString(string(link[1])))
	if err != nil {
		return m, err
	}
	cursor, err := feed.ParseCursor(second.Query().Get("after"))
	if err != nil {
		return m, err
	}
	cursor.Recent = true
	if cursor.Last, err = postgres.Row[rank.Entry](ctx, s.db, `
		SELECT id, (extract(epoch FROM created_at) * 1000000)::bigint FROM visible_records(0) r
		WHERE audience = 'public' AND NOT ($1 AND EXISTS (SELECT FROM ranking_scores WHERE record_id = r.id AND score > 0))
		ORDER BY created_at, id OFFSET $2 LIMIT 1`, sort == feed.Hot, feed.PageSize); err != nil {
		return m, err
	}
	if m.yardstick, err = s.warmed(ctx, s.site, visits(s.readers(), second.RequestURI(), fullPage)); err != nil {
		return m, err
	}
	last := visits(s.readers(), path+"&after="+cursor.String(), fullPage)
	m.subject, err = s.warmed(ctx, s.site, func(n int) call {
		q := last(n)
		q.lacks = `rel="next"`
		return q
	})
	return m, err
}
