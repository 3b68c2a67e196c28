package main

import (
	"context"
	"fmt"

	"pastime/internal/platform/postgres"
)

// mostCold is how many pages a round reads at most, as each takes an account or a record that is then used up.
const mostCold = 2000

// once has each round read pages that nothing has read before. The floor gets the first few, and the rounds share the rest.
func (s *stage) once(ctx context.Context, pages []call) (m match, err error) {
	samples, each := pages[:floorSamples], (len(pages)-floorSamples)/s.rounds
	pages = pages[floorSamples:]
	m.subject = s.counted(func(ctx context.Context) (result, error) {
		unread := pages[:each]
		pages = pages[each:]
		return load(ctx, s.site.addr, bounds{connections, s.span(), each}, func(n int) call { return unread[n] })
	})
	m.yardstick, err = s.floor(ctx, s.round(), func(n int) call { return samples[n%len(samples)] }, "")
	return m, err
}

// coldDashboard signs in ordinary accounts of which neither Redis nor the process holds anything but the session.
func (s *stage) coldDashboard(ctx context.Context) (match, error) {
	people, err := s.signInAfter(ctx, "user%", s.members[len(s.members)-1].id, s.rounds*mostCold+floorSamples)
	if err != nil {
		return match{}, err
	}
	pages := make([]call, len(people))
	for n := range pages {
		pages[n] = visits(people, "/", mark{`data-hobby="`, 1})(n)
	}
	return s.once(ctx, pages)
}

// coldRecord has the readers open public records from all over the site.
func (s *stage) coldRecord(ctx context.Context) (match, error) {
	ids, err := postgres.Values[int64](ctx, s.db, `SELECT id FROM visible_records(0) ORDER BY random() LIMIT $1`, s.rounds*mostCold+floorSamples)
	if err != nil {
		return match{}, err
	}
	pages := make([]call, len(ids))
	for n, id := range ids {
		pages[n] = visits(s.readers(), fmt.Sprint("/records/", id), cardOf(id))(n)
	}
	if _, err := s.warmed(ctx, s.site, visits(s.readers(), "/today")); err != nil {
		return match{}, err
	}
	return s.once(ctx, pages)
}
