package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"

	"pastime/internal/demo"
	"pastime/internal/platform/ngram"
	"pastime/internal/platform/postgres"
)

const (
	mostVeterans = 100
	rareWords    = 500
	rareLength   = 16
)

// command runs one of the site's commands to its end.
func (s *stage) command(ctx context.Context, args ...string) error {
	cmd := exec.CommandContext(ctx, s.options.site, args...)
	cmd.Env = s.env()
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("site %v: %w\n%s", args, err, output)
	}
	return nil
}

// seedOnce fills the site, unless an earlier run did. What the benchmark adds for itself is in the schema bench.
func (s *stage) seedOnce(ctx context.Context) error {
	if seeded, err := postgres.Value[bool](ctx, s.db, `SELECT to_regclass('bench.seeded') IS NOT NULL`); seeded || err != nil {
		return err
	}
	log.Printf("Seeding %d accounts.", s.size)
	began := time.Now()
	if err := s.command(ctx, "seed", "--accounts", strconv.Itoa(s.size)); err != nil {
		return fmt.Errorf("%w(if an earlier seeding was cut short, remove %s)", err, s.dir)
	}
	log.Printf("Seeded in %.0f s.", time.Since(began).Seconds())
	if err := s.exec(ctx, `CREATE SCHEMA bench`, `CREATE EXTENSION pg_stat_statements SCHEMA bench`); err != nil {
		return err
	}
	for _, add := range []func(context.Context) error{s.addVeterans, s.addRareWords, s.addPlainTable} {
		if err := add(ctx); err != nil {
			return err
		}
	}
	// Otherwise autovacuum and a checkpoint would run during the first rounds.
	return s.exec(ctx, `VACUUM ANALYZE`, `CHECKPOINT`, `CREATE TABLE bench.seeded AS SELECT now() AS at`)
}

// addVeterans copies the admin's year to new accounts. The copies are private, so feeds and searches stay as seeded.
func (s *stage) addVeterans(ctx context.Context) error {
	return postgres.Exec(ctx, s.db, `
		WITH model AS (SELECT * FROM accounts WHERE username = $1),
		veterans AS (
			INSERT INTO accounts (username, username_key, name, password_hash, timezone, week_start, language, admin, created_at)
			SELECT 'veteran' || n, 'veteran' || n, 'Veteran', password_hash, timezone, week_start, language, false, created_at
			FROM model, generate_series(1, $2::int) n RETURNING id),
		originals AS (SELECT h.* FROM hobbies h JOIN model ON h.account_id = model.id),
		copies AS (
			INSERT INTO hobbies (account_id, name, name_key, category, colour, purpose, minutes, goal_days, audience, position, created_at)
			SELECT v.id, name, name_key, category, colour, purpose, minutes, goal_days, 'private', position, created_at
			FROM veterans v, originals RETURNING id, account_id, name_key),
		pairs AS (SELECT c.id, c.account_id, o.id AS original FROM copies c JOIN originals o USING (name_key)),
		aims AS ( -- whole rows, as the schema may be an older binary's
			INSERT INTO targets SELECT copy.* FROM pairs p JOIN targets t ON hobby_id = original, jsonb_populate_record(t, jsonb_build_object('hobby_id', p.id)) copy),
		lines AS (INSERT INTO activities (hobby_id, name) SELECT p.id, name FROM pairs p JOIN activities ON hobby_id = original)
		INSERT INTO records (hobby_id, account_id, day, note, activity, sticker, minutes, audience, created_at)
		SELECT p.id, p.account_id, day, note, activity, sticker, minutes, 'private', created_at
		FROM pairs p JOIN records ON hobby_id = original ORDER BY created_at`,
		demo.Username, min(mostVeterans, s.size/10))
}

// rareWord is a run of Korean syllables that only one record has. The seed's phrasebook has no rare words.
func rareWord(record int64) []rune {
	dice, word := rand.New(rand.NewPCG(uint64(record), 0)), make([]rune, rareLength)
	for i := range word {
		word[i] = '가' + dice.Int32N('힣'-'가'+1)
	}
	return word
}

func (s *stage) addRareWords(ctx context.Context) error {
	type chosen struct {
		ID    int64
		Words string
	}
	records, err := postgres.Rows[chosen](ctx, s.db, `
		SELECT id, words FROM (SELECT id FROM visible_records(0) ORDER BY hashint8(id) LIMIT $1) r
		JOIN record_words ON record_id = id`, rareWords)
	if err != nil {
		return err
	}
	var batch pgx.Batch
	for _, r := range records {
		word := " " + string(rareWord(r.ID))
		batch.Queue(`INSERT INTO bench.rare VALUES ($1)`, r.ID)
		batch.Queue(`UPDATE records SET note = note || $2 WHERE id = $1`, r.ID, word)
		batch.Queue(`UPDATE record_words SET words = $2, grams = $3 WHERE record_id = $1`, r.ID, r.Words+word, ngram.Index(r.Words+word))
	}
	if err := s.exec(ctx, `CREATE TABLE bench.rare (record_id bigint)`); err != nil {
		return err
	}
	return s.db.SendBatch(ctx, &batch).Close()
}

// addPlainTable copies the reactions, with their rows, indexes and foreign keys but not their trigger.
func (s *stage) addPlainTable(ctx context.Context) error {
	return s.exec(ctx,
		`CREATE TABLE bench.reactions (LIKE reactions INCLUDING ALL)`,
		`INSERT INTO bench.reactions SELECT * FROM reactions`,
		`ALTER TABLE bench.reactions
			ADD FOREIGN KEY (record_id) REFERENCES records ON DELETE CASCADE,
			ADD FOREIGN KEY (account_id) REFERENCES accounts ON DELETE CASCADE`)
}
