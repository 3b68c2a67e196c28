// Package demo fills an empty site with made-up accounts, for a first look and for benchmarks.
//
// It first plans who recorded what and when, in a few dozen bytes a record. Each step then streams
// one table from that plan, so text and reactions are never held in memory. It is the one package
// that writes other features' tables, as their services would take hours over a large site.
package demo

import (
	"context"
	"errors"
	"fmt"
	"time"

	"pastime/internal/platform/postgres"

	"github.com/jackc/pgx/v5"
)

// Username is the admin's. The others are user1, user2 and so on.
const Username = "demo"

// ErrNotEmpty refuses a site that is in use.
var ErrNotEmpty = errors.New("the site already has accounts; only an empty site can be seeded")

// Options decide everything: the same options give the same rows, apart from the secrets in links.
type Options struct {
	Accounts     int       // besides the admin
	PasswordHash string    // shared by every account
	Now          time.Time // nothing is dated later
}

// Counts are the rows written, the admin's included.
type Counts struct{ Accounts, Hobbies, Records, Reactions int }

// Seed fills an empty site, wholly or not at all. The ranking and the clubs' indexes follow when they next catch up.
func Seed(ctx context.Context, db *postgres.Pool, o Options) (Counts, error) {
	switch {
	case o.Accounts < 0:
		return Counts{}, fmt.Errorf("cannot seed %d accounts", o.Accounts)
	case o.Now.IsZero():
		return Counts{}, errors.New("seeding needs the present time")
	}
	var counts Counts
	err := pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		if err := claimEmptySite(ctx, tx); err != nil {
			return err
		}
		p, err := newPlan(o)
		if err != nil {
			return err
		}
		written, err := fill(ctx, tx, p.steps())
		if err != nil {
			return err
		}
		counts = Counts{written["accounts"], written["hobbies"], written["records"], written["reactions"]}
		if err := fillViews(ctx, tx, p.Now); err != nil {
			return err
		}
		if err := fillAdminExtras(ctx, tx, p.Now); err != nil {
			return err
		}
		if err := fillConnections(ctx, tx, p.Now); err != nil {
			return err
		}
		if err := fillClubs(ctx, tx, p.Now, p.people[admin].calendar.Today(p.Now)); err != nil {
			return err
		}
		return fillAdminQueues(ctx, tx, p.Now)
	})
	if err != nil {
		return Counts{}, err
	}
	return counts, nil
}

// steps lists the tables, each after those that it refers to.
func (p *plan) steps() []step {
	return []step{
		{"accounts", "id username username_key name password_hash timezone week_start language admin created_at", p.accountRows},
		{"account_words", "account_id words grams", p.accountWordRows},
		{"hobbies", "id account_id name name_key category colour purpose minutes goal_days audience position created_at unit weekly_amount character level", p.hobbyRows},
		{"targets", "hobby_id since per_week weekdays per_month", p.targetRows},
		{"timers", "hobby_id started_at day", p.timerRows},
		{"past_goals", "hobby_id until days", p.pastGoalRows},
		{"activities", "hobby_id name", p.activityRows},
		{"records", "id hobby_id account_id day note activity sticker minutes audience created_at amount", p.recordRows},
		{"record_words", "record_id words grams", p.wordRows},
		{"reactions", "record_id account_id kind created_at", p.reactionRows},
		{"follows", "follower_id followee_id created_at", p.followRows},
		{"comments", "id record_id account_id parent_id answered_id body created_at", p.commentRows},
	}
}
