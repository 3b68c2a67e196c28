package demo

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"pastime/internal/club"
	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// demoClub is a club of those who have lately done the most of some kinds of hobby. Each shares the last two months.
type demoClub struct {
	name, description, notice string
	joining                   club.Joining
	categories                []hobby.Category
	language                  string // of its members; empty for any
	withAdmin                 bool   // as its organiser, with two challenges
}

var demoClubs = []demoClub{
	{
		name: "Demo: a little every day", description: "A made-up club. Any hobby, ten minutes or more.", notice: "Missed a day? Just come back tomorrow.",
		joining: club.ByInvitation, categories: hobby.Categories, withAdmin: true,
	},
	{name: "Demo: out of doors", description: "A made-up club for runners and hikers.", joining: club.OnRequest, categories: []hobby.Category{"exercise", "outdoors"}, language: "en"},
	{name: "데모: 그리고 찍는 모임", description: "그림과 사진을 나누는 가상의 클럽이에요.", joining: club.Open, categories: []hobby.Category{"drawing", "photography"}, language: "ko"},
}

var demoPrompts = []string{
	"Start with something easy", "Go half as fast", "Try it somewhere new", "Repeat an old favourite", "Just ten minutes", "Do the hard part first",
	"Show a friend", "Before breakfast", "Something you’ve been putting off", "No clock today", "One small detail", "As a beginner would", "Twice over", "Your best so far",
}

const clubMembers, clubDays = 12, 60

func fillClubs(ctx context.Context, tx pgx.Tx, now time.Time, today day.Date) error {
	for _, c := range demoClubs {
		id, err := c.insert(ctx, tx, now, today)
		if err == nil && c.withAdmin {
			err = postgres.Exec(ctx, tx, `
				INSERT INTO challenges (club_id, name, first_day, last_day, measure, goal, unit, prompts) VALUES
				($1, 'A month of minutes', $2::date - 50, $2::date - 21, 'minutes', 3000 * $3, '', '{}'),
				($1, 'Two weeks of small steps', $2::date - 8, $2::date + 5, 'days', 100 * $3, '', $4)`, id, today, int(amount.One), demoPrompts)
		}
		if err == nil {
			err = postgres.Exec(ctx, tx, `
				UPDATE records r SET clubs = r.clubs || $1::bigint
				WHERE id = ANY(ARRAY(SELECT r.id FROM hobbies h JOIN records r ON r.hobby_id = h.id WHERE $1 = ANY(h.clubs) AND day > $2))`, id, today-clubDays)
		}
		if fault.UnlessGone(err) != nil {
			return fmt.Errorf("seed the club %s: %w", c.name, err)
		}
	}
	// The feeds go by the order of the outbox, which an UPDATE leaves to chance.
	return postgres.Exec(ctx, tx, `
		WITH taken AS (DELETE FROM club_outbox RETURNING *) INSERT INTO club_outbox SELECT club_id, record_id, account_id, day FROM taken ORDER BY record_id`)
}

// insert gives fault.ErrNotFound if the site is too small to have anyone for the club.
func (c demoClub) insert(ctx context.Context, tx pgx.Tx, now time.Time, today day.Date) (int64, error) {
	return postgres.Value[int64](ctx, tx, `
		WITH busiest AS (
			SELECT h.id, h.account_id, row_number() OVER (ORDER BY h.account_id = $1 DESC, count(*) DESC, h.id) AS place
			FROM hobbies h JOIN accounts a ON a.id = h.account_id JOIN records r ON r.hobby_id = h.id AND r.day > $3::date - 14
			WHERE h.category = ANY($4) AND $5 IN ('', a.language) AND ($6 OR a.id <> $1) AND h.audience <> 'private'
			GROUP BY h.id ORDER BY place LIMIT $7),
		made AS (
			INSERT INTO clubs (name, description, words, notice, joining, created_at)
			SELECT $8, $9, $10, $11, $12, $2 WHERE EXISTS (TABLE busiest) RETURNING id),
		link AS (INSERT INTO club_invitations (club_id, token) SELECT id, $13 FROM made),
		linked AS (UPDATE hobbies h SET clubs = h.clubs || made.id FROM made WHERE h.id IN (SELECT id FROM busiest)),
		joined AS (
			INSERT INTO club_members (club_id, account_id, organiser, joined_at)
			SELECT made.id, account_id, min(place) = 1, $2 FROM made, busiest GROUP BY 1, 2 ORDER BY min(place))
		TABLE made`,
		idAt(admin), now.Add(-clubDays*oneDay), today, c.categories, c.language, c.withAdmin, clubMembers,
		c.name, c.description, club.Words(c.name, c.description), c.notice, c.joining, rand.Text())
}
