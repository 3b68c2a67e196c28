package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
)

// writers hands out new reactions, records and comments, each once. Reactions and comments go to the top of the ranking, which Hot shows.
type writers struct{ reactions, records, comments func() call }

// mostWrites is how many of each kind are planned. A row that wanted more would repeat them, and fail.
const mostWrites = 20_000

func (s *stage) writers(ctx context.Context) (w writers, err error) {
	if err := s.withdrawWrites(ctx); err != nil {
		return w, err
	}
	cookies := map[int64]string{}
	for _, m := range s.members {
		cookies[m.id] = m.cookie
	}
	first, last := s.members[0].id, s.members[len(s.members)-1].id
	pairs, err := postgres.Rows[struct{ Record, Account int64 }](ctx, s.db, `
		SELECT r.id, a.id FROM (SELECT record_id FROM ranking_scores WHERE score > 0 ORDER BY score DESC LIMIT 100) top
		JOIN records r ON r.id = top.record_id JOIN accounts a ON a.id BETWEEN $1 AND $2 AND a.id <> r.account_id
		WHERE NOT EXISTS (SELECT FROM reactions WHERE record_id = r.id AND account_id = a.id)
		ORDER BY random() LIMIT $3`, first, last, mostWrites)
	if err != nil {
		return w, err
	}
	days, err := postgres.Rows[struct {
		Hobby, Account int64
		Day            day.Date
	}](ctx, s.db, `
		SELECT h.id, h.account_id, current_date - ago FROM hobbies h, generate_series(1, 6) ago
		WHERE h.account_id BETWEEN $1 AND $2 AND NOT EXISTS (SELECT FROM records WHERE hobby_id = h.id AND day = current_date - ago)
		ORDER BY random() LIMIT $3`, first, last, mostWrites)
	if err != nil {
		return w, err
	}
	if len(pairs) == 0 || len(days) == 0 {
		return w, errors.New("the site is too small for so many writes")
	}
	w.reactions = inTurn(func(n int) call { return reactionTo(pairs[n%len(pairs)].Record, cookies[pairs[n%len(pairs)].Account]) })
	w.comments = inTurn(func(n int) call {
		p := pairs[n%len(pairs)]
		page := "/records/" + strconv.FormatInt(p.Record, 10)
		return call{
			method: http.MethodPost, path: page + "/comments", cookie: cookies[p.Account], status: http.StatusSeeOther, location: page,
			fields: url.Values{"body": {fmt.Sprint("Well done, number ", n)}}.Encode(),
		}
	})
	w.records = inTurn(func(n int) call {
		d := days[n%len(days)]
		return call{
			method: http.MethodPut, path: fmt.Sprint("/hobbies/", d.Hobby, "/days/", d.Day), cookie: cookies[d.Account], status: http.StatusSeeOther, location: "/records/",
			fields: url.Values{"note": {"Half an hour before work, and better than yesterday."}, "minutes": {"30"}}.Encode(),
		}
	})
	return w, nil
}

// withdrawWrites removes those made since the seeding, so that rounds and runs start alike.
func (s *stage) withdrawWrites(ctx context.Context) error {
	if err := s.exec(ctx,
		`DELETE FROM reactions WHERE counted AND created_at > (TABLE bench.seeded)`,
		`DELETE FROM bench.reactions WHERE counted AND created_at > (TABLE bench.seeded)`,
		`DELETE FROM notifications WHERE created_at > (TABLE bench.seeded)`,
		`DELETE FROM comments WHERE created_at > (TABLE bench.seeded)`,
		`DELETE FROM records WHERE created_at > (TABLE bench.seeded)`); err != nil {
		return err
	}
	return s.ranking.CatchUp(ctx)
}

// share is a kind of request, and how many of a mix are of that kind.
type share struct {
	times int
	next  func() call
}

// mixOf spreads the kinds evenly among each other.
func mixOf(shares ...share) func(int) call {
	type place struct {
		at   float64
		next func() call
	}
	var places []place
	for _, sh := range shares {
		for i := range sh.times {
			places = append(places, place{(float64(i) + 0.5) / float64(sh.times), sh.next})
		}
	}
	slices.SortStableFunc(places, func(a, b place) int { return cmp.Compare(a.at, b.at) })
	return func(n int) call { return places[n%len(places)].next() }
}

// mixes returns the live mix, and a quiet site's: the same reads of the main pages, and nothing else.
func (s *stage) mixes(ctx context.Context) (live, quiet func(int) call, err error) {
	w, err := s.writers(ctx)
	if err != nil {
		return nil, nil, err
	}
	record, err := s.popularRecordVisits(ctx)
	if err != nil {
		return nil, nil, err
	}
	following, err := s.followingVisits(ctx)
	if err != nil {
		return nil, nil, err
	}
	search, err := s.popularSearchVisits(ctx)
	if err != nil {
		return nil, nil, err
	}
	profile, err := s.ownPages(ctx, `SELECT '/people/' || username FROM accounts WHERE id = m.id`)
	if err != nil {
		return nil, nil, err
	}
	hobby, err := s.ownPages(ctx, `SELECT '/hobbies/' || min(id) FROM hobbies WHERE account_id = m.id`)
	if err != nil {
		return nil, nil, err
	}
	page := func(path string, marks ...mark) func() call { return inTurn(visits(s.readers(), path, marks...)) }
	reads := []share{
		{25, inTurn(s.hotVisits())}, {20, page("/")}, {12, inTurn(record)}, {8, inTurn(following)}, {5, page("/today")},
		{5, inTurn(profile)}, {4, inTurn(hobby)}, {4, page("/feed?sort=new", fullPage)}, {4, page("/notifications")}, {3, inTurn(search)},
	}
	live = mixOf(append(reads, share{6, w.reactions}, share{3, w.records}, share{1, w.comments})...)
	quiet = mixOf(reads...)
	_, err = load(ctx, s.site.addr, bounds{connections, timeout, 5 * len(s.readers())}, quiet)
	return live, quiet, err
}

// ownPages has each reader visit the page that a query gives for the account m.
func (s *stage) ownPages(ctx context.Context, query string) (func(int) call, error) {
	readers := s.readers()
	paths, err := postgres.Values[string](ctx, s.db, `SELECT coalesce((`+query+`), '/') FROM unnest($1::bigint[]) WITH ORDINALITY m (id, place) ORDER BY place`, idsOf(readers))
	return func(n int) call { return visits(readers, paths[n%len(paths)])(n) }, err
}

func (s *stage) liveMix(ctx context.Context) (match, error) {
	live, quiet, err := s.mixes(ctx)
	flatOut := func(mix func(int) call) trial {
		return s.counted(func(ctx context.Context) (result, error) { return load(ctx, s.site.addr, s.round(), mix) })
	}
	return match{flatOut(live), flatOut(quiet)}, err
}

// mixEvery makes 250 requests a second, which is about a quarter of what two cores can serve.
const mixEvery = 4 * time.Millisecond

// hotInMix gives as its rate how many of the hot feed's mean waits fit in a second.
func (s *stage) hotInMix(ctx context.Context) (match, error) {
	live, quiet, err := s.mixes(ctx)
	hot := s.hotVisits()(0).path
	steadily := func(mix func(int) call) trial {
		return func(ctx context.Context) (result, error) {
			took, err := onTimetable(ctx, s.site.addr, mixEvery, 3*s.span(), mix)
			if err != nil {
				return result{}, err
			}
			var sum time.Duration
			for _, d := range took[hot] {
				sum += d
			}
			return result{done: len(took[hot]), rate: float64(len(took[hot])) / sum.Seconds(), p99: p99(took[hot])}, nil
		}
	}
	return match{steadily(live), steadily(quiet)}, err
}
