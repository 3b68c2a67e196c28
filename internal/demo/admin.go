package demo

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/jackc/pgx/v5"

	"pastime/internal/hobby"
	"pastime/internal/platform/postgres"
)

const (
	adminDays   = 367 // so that there is a day a year ago
	adminStreak = 23  // days, up to and including today
)

// planAdminHobbies gives the admin a year of three hobbies. Only the daily one is recorded today,
// which leaves a visitor two to tap.
func (p *plan) planAdminHobbies() {
	d := newDice("admin")
	who := p.people[admin]
	today := who.calendar.Today(p.Now)
	for position, h := range []pursuit{
		{topic: who.book.topic("music"), rhythm: hobby.EveryDay, audience: hobby.Public, hour: 19},
		{topic: who.book.topic("exercise"), rhythm: hobby.Rhythm{Weekdays: monWedFri}, audience: hobby.Public, hour: 7},
		{topic: who.book.topic("reading"), rhythm: hobby.Rhythm{PerWeek: 4}, audience: hobby.Private, hour: 21},
	} {
		h.owner, h.position, h.name, h.since = admin, position, h.topic.Names[0], today-adminDays+1
		p.hobbies = append(p.hobbies, h)
		for date := h.since; date <= today; date++ {
			var done bool
			switch ago := int(today - date); {
			case date == h.since, date == today.YearAgo() && position == 0:
				done = true
			case h.rhythm == hobby.EveryDay:
				done = ago < adminStreak || ago > adminStreak && d.chance(0.9)
			case ago > 0:
				// Spread over the week, these days meet the target; only older weeks fall short.
				planned := h.rhythm.Weekdays.Has(date.Weekday()) || (int(date.Weekday())+position)*h.rhythm.PerWeek%7 < h.rhythm.PerWeek
				done = planned && (ago < 6*7 || d.chance(0.9)) || d.chance(0.08)
			}
			if done {
				p.planRecord(d, len(p.hobbies)-1, date)
			}
		}
	}
}

// pastGoalRows has the admin start each hobby with a goal of a week, and raise it once that is reached.
func (p *plan) pastGoalRows(yield func([]any) bool) {
	const week = 7
	for place, h := range p.hobbies {
		if h.owner == admin && !yield([]any{idAt(place), week, week}) {
			return
		}
	}
}

// fillAdminExtras makes friends of the admin and those who recorded last, so that the dashboard has some of today.
// It also gives them quiet hours and an idea that they have declined, and has every milestone so far count as celebrated.
func fillAdminExtras(ctx context.Context, tx pgx.Tx, now time.Time) error {
	return postgres.Exec(ctx, tx, `
		WITH latest AS (SELECT account_id AS id FROM records WHERE audience = 'public' AND account_id <> $1 ORDER BY records.id DESC LIMIT 4),
		friends AS (
			INSERT INTO follows (follower_id, followee_id, created_at)
			SELECT $1, id, $2::timestamptz - interval '30 days' FROM latest UNION SELECT id, $1, $2::timestamptz - interval '30 days' FROM latest
			ON CONFLICT DO NOTHING),
		quiet AS (INSERT INTO push_preferences VALUES ($1, '{}', 23, 7)),
		declined AS (INSERT INTO declined_ideas (hobby_id, activity) VALUES (1, 'Give a three-piece concert to an empty room'))
		INSERT INTO moments SELECT hobby_id, count(*) FROM records GROUP BY hobby_id`, idAt(admin), now)
}

// fillConnections gives the admin a token whose secret nobody knows, a calendar feed, and a webhook that is off. The site says that it is a demo.
func fillConnections(ctx context.Context, tx pgx.Tx, now time.Time) error {
	return postgres.Exec(ctx, tx, `
		WITH token AS (
			INSERT INTO tokens (account_id, secret_hash, name, scope, created_at, used_at)
			VALUES ($1, '', 'Kitchen dashboard', 'read', $2::timestamptz - interval '40 days', $2::timestamptz - interval '2 hours')),
		calendar AS (INSERT INTO calendar_feeds VALUES ($1, $3, $2)),
		webhook AS (
			INSERT INTO webhooks (account_id, url, format, events, enabled, secret, created_at)
			VALUES ($1, 'https://ntfy.example/demo', 'text', '{reminder.due}', false, $4, $2))
		UPDATE site SET about = 'This site is a demo. Its people and their records are made up.',
			rules = E'Cheer the effort, not only the result.\nShare only pictures that are yours to share.'`,
		idAt(admin), now, rand.Text(), []byte(rand.Text()))
}
