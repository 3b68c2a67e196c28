package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"time"

	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
)

const (
	largeClub, smallClub = 1000, 25
	sameSpeed            = 0.9 // as for two binaries: rounds differ by about a tenth
	blankDays            = 4   // that a round of saving starts without
	earlyBirds           = 3   // whose records stay, so that the day's news has gone out
)

// clubRows have a site of their own, as their records would outnumber all others.
var clubRows = []row{
	{"A club's page, 1,000 members", "25 members", 0.5, 0, 0, clubPage("", mark{`data-row="`, smallClub}, mark{`data-challenge="`, 1}, mark{`data-photo="`, 6})},
	{"A club's feed, 1,000 members", "25 members", 0.5, 0, 0, clubPage("/feed", fullPage)},
	{"Saving a record in a club of 1,000, one at a time", "in no club", sameSpeed, 0, 0, clubSaves(1)},
	{"Saving a record in a club of 1,000, flat out", "in no club", 0, 0, 0, clubSaves(connections)},
}

// addClubs gives everyone in the two clubs, and as many in none, a year of a private hobby with a photo each tenth day.
// Each club is on day 20 of a challenge.
func (s *stage) addClubs(ctx context.Context) error {
	log.Print("Seeding the clubs.")
	return s.exec(ctx, fmt.Sprintf(`
		INSERT INTO accounts (username, username_key, name, password_hash, timezone, language, created_at)
		SELECT kind || n, kind || n, initcap(kind) || ' ' || n, '', 'UTC', 'en', now()
		FROM (VALUES ('large', %d), ('small', %d), ('alone', %[1]d)) kinds (kind, size), generate_series(1, size) n`, largeClub, smallClub), `
		INSERT INTO clubs (name, words, joining, created_at) SELECT kind, kind, 'invitation', now() FROM unnest('{large,small}'::text[]) kind`, `
		INSERT INTO club_members (club_id, account_id, joined_at) SELECT c.id, a.id, now() FROM clubs c JOIN accounts a ON a.username LIKE c.name || '%' ORDER BY a.id`, `
		INSERT INTO challenges (club_id, name, first_day, last_day, measure, goal, unit, prompts)
		SELECT id, 'A month', current_date - 19, current_date + 10, 'days', 0, '', array_fill('A window'::text, '{30}') FROM clubs WHERE name IN ('large', 'small')`, `
		INSERT INTO hobbies (account_id, name, name_key, category, colour, goal_days, audience, position, created_at, clubs)
		SELECT id, 'Bench', 'bench', 'drawing', 'lilac', 66, 'private', 0, now(), (SELECT array_agg(club_id) FROM club_members WHERE account_id = a.id)
		FROM accounts a WHERE username ~ '^(large|small|alone)'`, `
		INSERT INTO targets (hobby_id, since, per_week) SELECT id, current_date - 364, 7 FROM hobbies WHERE name = 'Bench'`, `
		INSERT INTO records (hobby_id, account_id, day, note, sticker, minutes, audience, created_at, clubs)
		SELECT h.id, account_id, current_date - ago, 'A pear, a mug and far too long on the shadow.', 'happy', 20, 'private', now() - ago * interval '1 day', clubs
		FROM generate_series(364, 0, -1) ago, hobbies h WHERE name = 'Bench' ORDER BY ago DESC, h.id`, `
		INSERT INTO photos (record_id, name, digest, width, height, alt)
		SELECT r.id, 'bench' || r.id, '', 800, 600, '' FROM records r JOIN hobbies h ON h.id = r.hobby_id WHERE h.clubs IS NOT NULL AND h.name = 'Bench' AND r.id % 10 = 0`, `
		ANALYZE`)
}

// indexClubs has the site work through what was written behind its back.
func (s *stage) indexClubs(ctx context.Context) error {
	if err := s.command(ctx, "jobs", "run", "reminders"); err != nil {
		return err
	}
	return s.exec(ctx, `VACUUM ANALYZE`, `CHECKPOINT`)
}

// clubPage has 25 members of each club read one of its tabs.
func clubPage(tab string, marks ...mark) func(*stage, context.Context) (match, error) {
	return func(s *stage, ctx context.Context) (m match, err error) {
		for name, side := range map[string]*trial{"large": &m.subject, "small": &m.yardstick} {
			id, err := postgres.Value[int64](ctx, s.db, `SELECT id FROM clubs WHERE name = $1`, name)
			if err != nil {
				return m, err
			}
			members, err := s.signInAs(ctx, name+"%", smallClub)
			if err != nil {
				return m, err
			}
			if *side, err = s.warmed(ctx, s.site, visits(members, fmt.Sprint("/clubs/", id, tab), marks...)); err != nil {
				return m, err
			}
		}
		return m, nil
	}
}

// clubSaves has each save wait only for the site with one worker. With many, the club's background work takes its share of the cores.
func clubSaves(workers int) func(*stage, context.Context) (match, error) {
	return func(s *stage, ctx context.Context) (m match, err error) {
		if m.subject, err = s.saves(ctx, "large%", workers); err == nil {
			m.yardstick, err = s.saves(ctx, "alone%", workers)
		}
		return m, err
	}
}

// saves has people record their latest days with one tap each, after those records have been deleted.
func (s *stage) saves(ctx context.Context, pattern string, workers int) (trial, error) {
	people, err := s.signInAs(ctx, pattern, largeClub)
	if err != nil {
		return nil, err
	}
	people = people[earlyBirds:]
	hobbies, err := postgres.Values[int64](ctx, s.db, `SELECT id FROM hobbies WHERE account_id >= $1 ORDER BY account_id LIMIT $2`, people[0].id, len(people))
	today := day.Of(time.Now().UTC())
	round := s.counted(func(ctx context.Context) (result, error) {
		return load(ctx, s.site.addr, bounds{workers, s.span(), blankDays * len(people)}, func(n int) call {
			who, d := n%len(people), today-day.Date(n/len(people))
			return call{
				method: http.MethodPut, path: fmt.Sprint("/hobbies/", hobbies[who], "/days/", d), cookie: people[who].cookie,
				status: http.StatusSeeOther, location: "/records/",
			}
		})
	})
	return func(ctx context.Context) (result, error) {
		if err := postgres.Exec(ctx, s.db, `DELETE FROM records WHERE hobby_id = ANY($1) AND day > $2`, hobbies, today-blankDays); err != nil {
			return result{}, err
		}
		if err := s.indexClubs(ctx); err != nil {
			return result{}, err
		}
		return round(ctx)
	}, err
}

// The main site's clubs are so many, of so many members. With one, a feed's few pages would never leave any cache.
const usualClubs, usualMembers = 40, 25

// clubFeedVisits puts the last ordinary accounts in clubs, with all their records, and has each read their club's feed.
func (s *stage) clubFeedVisits(ctx context.Context) (func(int) call, error) {
	n := min(usualClubs, s.size/4/usualMembers) * usualMembers
	after, err := postgres.Value[int64](ctx, s.db, `SELECT max(id) - $1 FROM accounts WHERE username LIKE 'user%'`, n)
	if err != nil {
		return nil, err
	}
	shared, err := s.db.Exec(ctx, `
		WITH made AS (
			INSERT INTO clubs (name, words, joining, created_at) SELECT 'usual', 'usual', 'invitation', now() FROM generate_series(1, $2::int / $3)
			WHERE NOT EXISTS (SELECT FROM clubs WHERE name = 'usual') RETURNING id),
		joined AS (
			INSERT INTO club_members (club_id, account_id, joined_at)
			SELECT id, $1 + (place - 1) * $3 + n, now() FROM (SELECT id, row_number() OVER () AS place FROM made) c, generate_series(1, $3) n RETURNING *),
		linked AS (UPDATE hobbies h SET clubs = h.clubs || club_id FROM joined WHERE joined.account_id = h.account_id)
		UPDATE records r SET clubs = r.clubs || club_id FROM joined WHERE joined.account_id = r.account_id`, after, n, usualMembers)
	if err == nil && shared.RowsAffected() > 0 {
		err = s.indexClubs(ctx)
	}
	if err != nil {
		return nil, err
	}
	members, err := s.signInAfter(ctx, "user%", after, n)
	if err != nil {
		return nil, err
	}
	clubs, err := postgres.Values[int64](ctx, s.db, `SELECT club_id FROM club_members JOIN clubs c ON c.id = club_id WHERE name = 'usual' ORDER BY account_id`)
	return func(n int) call {
		n *= 31 // The next reader is of another club, and a prime leaves nobody out.
		return visits(members, fmt.Sprint("/clubs/", clubs[n%len(clubs)], "/feed"), fullPage)(n)
	}, err
}
