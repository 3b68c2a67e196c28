package main

import (
	"context"
	"fmt"
	"log"

	"pastime/internal/platform/ngram"
	"pastime/internal/platform/postgres"
	"pastime/internal/record"
)

const (
	manyFollows, manyFollowers = 2000, 10_000
	usualNote                  = "Kept at it for a while, though slowly."
	onlyNote                   = "Saw a kingfisher." // on each account's first day
)

// addHistories adds the accounts that heavy ones are measured by, unless they are there. Its SQL suits an older binary's database too.
//
// decade has recorded twelve hobbies every day for ten years: six public, three for friends and three private. month and famous have done so for a month.
// Each has a follower, such as decadefan, and famous has 10,000 more. avid follows 2,000 ordinary accounts.
func (s *stage) addHistories(ctx context.Context) error {
	if there, err := postgres.Value[bool](ctx, s.db, `SELECT EXISTS (SELECT FROM accounts WHERE username = 'decade')`); there || err != nil {
		return err
	}
	log.Print("Seeding the heavy accounts.")
	err := s.exec(ctx, fmt.Sprintf(`
		INSERT INTO accounts (username, username_key, name, password_hash, timezone, language, created_at)
		SELECT name, name, initcap(name), '', 'UTC', 'en', now() FROM (
			SELECT unnest('{decade,month,famous,decadefan,monthfan,avid}'::text[]) UNION ALL SELECT 'admirer' || generate_series(1, %d)) names (name)`, manyFollowers), fmt.Sprintf(`
		INSERT INTO follows (follower_id, followee_id, created_at)
		SELECT a.id, b.id, now() FROM accounts a JOIN accounts b ON b.username IN ('decade', 'month', 'famous')
			AND (a.username = b.username || 'fan' OR a.username LIKE 'admirer%%' AND b.username = 'famous')
		UNION ALL (SELECT a.id, b.id, now() FROM accounts a, accounts b WHERE a.username = 'avid' AND b.username LIKE 'user%%' ORDER BY hashint8(b.id) LIMIT %d)`, manyFollows), `
		INSERT INTO hobbies (account_id, name, name_key, category, colour, goal_days, audience, position, created_at)
		SELECT id, 'Habit ' || n, 'habit ' || n, 'other', 'lilac', 66, ('{public,public,friends,private}'::audience[])[1 + (n - 1) / 3], n, now()
		FROM accounts, generate_series(1, 12) n WHERE username IN ('decade', 'month', 'famous') ORDER BY id, n`, `
		INSERT INTO targets (hobby_id, since, per_week)
		SELECT h.id, current_date - CASE username WHEN 'decade' THEN 3653 ELSE 31 END, 7
		FROM hobbies h JOIN accounts a ON a.id = h.account_id WHERE username IN ('decade', 'month', 'famous')`, fmt.Sprintf(`
		INSERT INTO records (hobby_id, account_id, day, note, sticker, minutes, audience, created_at)
		SELECT h.id, account_id, current_date - ago, CASE WHEN current_date - ago = since THEN '%s' ELSE '%s' END, 'happy', 20, audience,
			(TABLE bench.seeded) - ago * interval '1 day' + position * interval '1 minute'
		FROM hobbies h JOIN accounts a ON a.id = h.account_id JOIN targets ON hobby_id = h.id, generate_series(1, current_date - since) ago
		WHERE username IN ('decade', 'month', 'famous') ORDER BY ago DESC, h.id`, onlyNote, usualNote))
	if err != nil {
		return err
	}
	for _, note := range []string{usualNote, onlyNote} {
		words := record.Words(note, "", "Habit")
		if err := postgres.Exec(ctx, s.db, `INSERT INTO record_words (record_id, words, grams) SELECT id, $2, $3 FROM records WHERE note = $1`, note, words, ngram.Index(words)); err != nil {
			return err
		}
	}
	return s.exec(ctx, `DELETE FROM search_changes`, `VACUUM ANALYZE`, `CHECKPOINT`)
}

// visit is a page, and the username of whoever asks for it. :hobby in its path is their first.
type visit struct{ who, path string }

// heavier sets a heavy account's page against an ordinary one's, one request at a time.
func heavier(heavy, ordinary visit, marks ...mark) func(*stage, context.Context) (match, error) {
	return func(s *stage, ctx context.Context) (m match, err error) {
		if m.subject, err = s.oneAtATime(ctx, heavy, marks); err == nil {
			m.yardstick, err = s.oneAtATime(ctx, ordinary, marks)
		}
		return m, err
	}
}

// decadeOf is heavier for a page that decade and month each ask for.
func decadeOf(path string, marks ...mark) func(*stage, context.Context) (match, error) {
	return heavier(visit{"decade", path}, visit{"month", path}, marks...)
}

func (s *stage) oneAtATime(ctx context.Context, v visit, marks []mark) (trial, error) {
	who, err := s.signInAs(ctx, v.who, 1)
	if err != nil {
		return nil, err
	}
	path, err := postgres.Value[string](ctx, s.db, `SELECT replace($2, ':hobby', coalesce(min(id), 0)::text) FROM hobbies WHERE account_id = $1`, who[0].id, v.path)
	if err != nil {
		return nil, err
	}
	nth := visits(who, path, marks...)
	_, err = load(ctx, s.site.addr, bounds{connections, s.span(), len(s.readers())}, nth) // Each of the site's connections plans its statements.
	return s.counted(func(ctx context.Context) (result, error) {
		return load(ctx, s.site.addr, bounds{workers: 1, span: s.span()}, nth)
	}), err
}
