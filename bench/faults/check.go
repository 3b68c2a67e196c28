package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"pastime/internal/platform/postgres"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/redisrig"
)

// check compares the site with the ledgers, once the traffic has stopped.
func (d *drill) check(ctx context.Context) error {
	d.db.Reset() // Its connections may be to a PostgreSQL that has crashed.
	settled := func() error { return errors.Join(d.checkRanking(ctx), d.checkKeys(ctx)) }
	problems := []error{redisrig.Await(ctx, settled), d.checkDevices(ctx)}
	for _, p := range append(slices.Clone(d.people), d.author) {
		problems = append(problems, p.checkQuota(ctx), p.checkRows(ctx), p.checkAmounts(ctx), p.checkShares(ctx))
	}
	for site := range d.sites {
		for _, page := range d.pages {
			d.ask(ctx, d.visitor, site, http.MethodGet, page)
		}
	}
	return errors.Join(append(problems, d.breaches[:min(len(d.breaches), 10)]...)...)
}

// checkRanking reads the sorted set itself: a page could be right merely by falling back on PostgreSQL.
func (d *drill) checkRanking(ctx context.Context) error {
	want, got := map[int64]int{}, map[int64]int{}
	for _, p := range d.people {
		for _, id := range d.targets { // By now every secret is private.
			if p.reactions[id] {
				want[id]++
			}
		}
	}
	ranked, err := d.redis.Cache.ZRangeByScoreWithScores(ctx, d.redis.Key(rediskey.Ranking, "30d"), &redis.ZRangeBy{Min: "1", Max: "+inf"}).Result()
	for _, entry := range ranked {
		id, _ := strconv.ParseInt(entry.Member.(string), 10, 64) // Nonsense gives 0, which no ledger has.
		got[id] = int(entry.Score)
	}
	if err == nil && !maps.Equal(want, got) {
		return fmt.Errorf("the ranking is %v, and the ledger's is %v", got, want)
	}
	return err
}

// checkKeys finds each of the site's keys in the key table, with an expiry. A fault must not leave one without.
func (d *drill) checkKeys(ctx context.Context) error {
	masters, err := rediskey.Masters(ctx, d.redis.State)
	for _, master := range masters {
		keys := master.Scan(ctx, 0, d.redis.Prefix()+"*", 1000).Iterator()
		for keys.Next(ctx) {
			const never = -1
			family, left := d.redis.FamilyOf(keys.Val()), master.PTTL(ctx, keys.Val()).Val()
			if family == nil || family.Lifetime > 0 && (left == never || left > family.Lifetime) {
				return fmt.Errorf("%s, with %s to live, is not as the key table says", keys.Val(), left)
			}
		}
		err = errors.Join(err, keys.Err())
	}
	return err
}

func (d *drill) checkDevices(ctx context.Context) error {
	for i, device := range d.gone {
		if a := d.ask(ctx, device, i%2, http.MethodGet, "/settings"); !a.signedOut() {
			return fmt.Errorf("the refresh token of a signed-out device got %d", a.status)
		}
	}
	return nil
}

// me is the id of the person whom compare asks about.
const me = `(SELECT id FROM accounts WHERE username = $1)`

// switchedOn drops what was switched off from a ledger, which must then be absent.
func switchedOn(ledger map[string]bool) map[string]bool {
	maps.DeleteFunc(ledger, func(_ string, on bool) bool { return !on })
	return ledger
}

func (p *person) checkRows(ctx context.Context) error {
	notes, reactions := map[string]bool{}, map[string]bool{}
	for id, note := range p.notes {
		notes[fmt.Sprint(id, " ", note)] = true
	}
	for id, on := range p.reactions {
		if on {
			reactions[fmt.Sprint(id)] = true
		}
	}
	return errors.Join(
		p.compare(ctx, "record", notes, `SELECT id || ' ' || note FROM records WHERE note <> '' AND account_id = `+me),
		p.compare(ctx, "reaction", reactions, `SELECT record_id::text FROM reactions WHERE account_id = `+me),
		p.compare(ctx, "follow", switchedOn(p.follows), `SELECT username FROM follows JOIN accounts ON id = followee_id WHERE follower_id = `+me),
		p.compare(ctx, "comment", p.comments, `SELECT body FROM comments WHERE account_id = `+me),
	)
}

// compare wants each row of a ledger once, and no other. One that is false there may be missing.
func (p *person) compare(ctx context.Context, what string, ledger map[string]bool, sql string) error {
	rows, err := postgres.Values[string](ctx, p.drill.db, sql, p.name)
	if err != nil {
		return err
	}
	unseen := maps.Clone(ledger)
	for _, row := range rows {
		if _, expected := unseen[row]; !expected {
			return fmt.Errorf("%s's %s %q is doubled, or should not be there", p.name, what, row)
		}
		delete(unseen, row)
	}
	for row, acknowledged := range unseen {
		if acknowledged {
			return fmt.Errorf("%s's %s %q is lost", p.name, what, row)
		}
	}
	return nil
}

// checkQuota first asks until it is refused, so that a quota which the fault had reset would show.
func (p *person) checkQuota(ctx context.Context) error {
	for _, hobby := range p.hobbies[max(0, len(p.hobbies)-2):] {
		for {
			a, err := p.insist(ctx, http.MethodPost, fmt.Sprintf("/hobbies/%d/suggestions", hobby))
			if a.status == http.StatusTooManyRequests {
				break
			} else if err != nil {
				return err
			}
			if p.ideas[hobby]++; p.ideas[hobby] > quota {
				break
			}
		}
	}
	for hobby, granted := range p.ideas {
		if granted > quota {
			return fmt.Errorf("hobby %d got ideas %d times", hobby, granted)
		}
	}
	return nil
}
