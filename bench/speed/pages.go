package main

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"pastime/internal/feed"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/rediskey"
)

const (
	popularRecords = 199 // a prime, so that each reader meets every record
	followingPath  = "/feed?sort=following"
)

var (
	signedIn = mark{`data-today="`, 1}
	fullPage = mark{`data-record="`, feed.PageSize}
)

func cardOf(record int64) mark { return mark{fmt.Sprintf(`data-record="%d"`, record), 1} }

// visits has the members take turns at one page.
func visits(members []member, path string, marks ...mark) func(int) call {
	marks = append(marks, signedIn)
	return func(n int) call {
		return call{path: path, whole: path == "/", cookie: members[n%len(members)].cookie, status: http.StatusOK, marks: marks}
	}
}

// warmed makes one request for each reader, and returns a round of the same requests.
func (s *stage) warmed(ctx context.Context, site *child, nth func(int) call) (trial, error) {
	_, err := load(ctx, site.addr, bounds{connections, 4 * s.span(), len(s.readers())}, nth)
	return s.counted(func(ctx context.Context) (result, error) { return load(ctx, site.addr, s.round(), nth) }), err
}

func (s *stage) againstFloor(ctx context.Context, nth func(int) call) (m match, err error) {
	if m.subject, err = s.warmed(ctx, s.site, nth); err == nil {
		m.yardstick, err = s.floor(ctx, s.round(), nth, "")
	}
	return m, err
}

func (s *stage) badge(ctx context.Context) (match, error) {
	return s.againstFloor(ctx, visits(s.readers(), "/today"))
}

func (s *stage) dashboardVisits() func(int) call {
	return visits(s.veterans, "/", mark{`data-hobby="`, 3})
}

func (s *stage) dashboard(ctx context.Context) (match, error) {
	return s.againstFloor(ctx, s.dashboardVisits())
}

// toFloor makes a row of visits that take a query to plan.
func toFloor(plan func(*stage, context.Context) (func(int) call, error)) func(*stage, context.Context) (match, error) {
	return func(s *stage, ctx context.Context) (match, error) {
		nth, err := plan(s, ctx)
		if err != nil {
			return match{}, err
		}
		return s.againstFloor(ctx, nth)
	}
}

// popularRecordVisits reads the top of the ranking, whose records have the most comments.
func (s *stage) popularRecordVisits(ctx context.Context) (func(int) call, error) {
	top, err := s.ranking.Top(ctx, popularRecords)
	if err != nil {
		return nil, err
	}
	var pages []func(int) call
	for _, entry := range top {
		pages = append(pages, visits(s.readers(), fmt.Sprint("/records/", entry.RecordID), cardOf(entry.RecordID)))
	}
	if len(pages) == 0 {
		return nil, fmt.Errorf("nothing is ranked; remove %s to seed again", s.dir)
	}
	return func(n int) call { return pages[n%len(pages)](n) }, nil
}

func searchPath(text string) string { return "/search?q=" + url.QueryEscape(text) }

func (s *stage) popularSearchVisits(ctx context.Context) (func(int) call, error) {
	name, err := postgres.Value[string](ctx, s.db, `
		SELECT h.name FROM visible_records(0) r JOIN hobbies h ON h.id = r.hobby_id GROUP BY 1 ORDER BY count(DISTINCT h.id) DESC, 1 LIMIT 1`)
	return visits(s.readers(), searchPath(name), fullPage), err
}

// rareSearch asks for parts of the rare words. A round starts with no results cached, and repeats no query.
func (s *stage) rareSearch(ctx context.Context) (match, error) {
	records, err := postgres.Values[int64](ctx, s.db, `TABLE bench.rare`)
	if err != nil {
		return match{}, err
	}
	var queries []func(int) call
	for length := 3; length <= 8; length++ {
		for from := range rareLength - length + 1 {
			for _, id := range records {
				queries = append(queries, visits(s.readers(), searchPath(string(rareWord(id)[from:from+length])), cardOf(id)))
			}
		}
	}
	nth := func(n int) call { return queries[n%len(queries)](n) }
	m, err := s.againstFloor(ctx, nth)
	round := s.counted(func(ctx context.Context) (result, error) {
		return load(ctx, s.site.addr, bounds{connections, s.span(), len(queries)}, nth)
	})
	m.subject = func(ctx context.Context) (result, error) {
		keys, err := s.admin.Keys(ctx, s.redis.Prefix()+rediskey.SearchResults.Name+":*").Result()
		if len(keys) > 0 {
			err = s.admin.Unlink(ctx, keys...).Err()
		}
		if err != nil {
			return result{}, err
		}
		return round(ctx)
	}
	return m, err
}

// followingVisits are by those who have a full page of it, so that pages are alike at both sizes.
func (s *stage) followingVisits(ctx context.Context) (func(int) call, error) {
	ids, err := postgres.Values[int64](ctx, s.db, `
		SELECT follower_id FROM follows JOIN visible_records(0) r ON r.account_id = followee_id
		WHERE follower_id BETWEEN $1 AND $2 GROUP BY 1 HAVING count(*) >= $3`,
		s.members[0].id, s.members[len(s.members)-1].id, feed.PageSize)
	if err != nil {
		return nil, err
	}
	followers := slices.DeleteFunc(slices.Clone(s.members), func(m member) bool { return !slices.Contains(ids, m.id) })
	if len(followers) == 0 {
		return nil, fmt.Errorf("nobody follows %d records", feed.PageSize)
	}
	return visits(followers[:min(len(followers), mostReaders)], followingPath, fullPage), nil
}
