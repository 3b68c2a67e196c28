package main

import (
	"context"
	"fmt"
)

// row is a rate, and the yardstick that it is measured against.
type row struct {
	name, against string
	reach         float64 // the least ratio; 0 for none
	underSQL      float64 // SQL queries a request stay under this; 0 for any number
	traits        trait
	prepare       func(*stage, context.Context) (match, error)
}

type trait int

const (
	recounts trait = 1 << iota // It reads the whole window, so it is not meant to keep its rate on a larger site.
	alone                      // An older binary lacks its page, or it runs none of the binary's code.
)

// match is the two sides of a ratio.
type match struct{ subject, yardstick trial }

// outcome is one round of a match.
type outcome struct{ subject, yardstick result }

const (
	scaleReach = 0.85
	// The site's background loops make a few queries a second, whatever is asked of it.
	noSQL = 0.005
	// A heavy account's page takes at most three times as long.
	aThird = 1.0 / 3
)

// Withdrawn writes stay in the mirrors, so the rows that withdraw them come after those that only read.
var rows = []row{
	{"Hot feed, with 100 reactions and 20 records a second", "the floor", 0.25, 0.05, 0, (*stage).busyFeed},
	{"Today badge", "the floor", 0.30, noSQL, 0, (*stage).badge},
	{"Dashboard, a year of three hobbies", "the floor", 0.10, 0, 0, (*stage).dashboard},
	{"Dashboard, cold", "the floor", 0.10, 0, 0, (*stage).coldDashboard},
	{"A record's page, popular", "the floor", 0.08, 0, 0, toFloor((*stage).popularRecordVisits)},
	{"A record's page, cold", "the floor", 0, 0, 0, (*stage).coldRecord},
	{"Popular search", "the floor", 0.08, 0, 0, toFloor((*stage).popularSearchVisits)},
	{"Rare search, uncached", "the floor", 0.03, 0, 0, (*stage).rareSearch},
	{"Following feed", "the floor", 0.05, 0, 0, toFloor((*stage).followingVisits)},
	{"A club's feed", "the floor", 0.05, 0, alone, toFloor((*stage).clubFeedVisits)},
	{"Hot feed, compressed", "uncompressed", 0, 0, 0, (*stage).compressedFeed},
	{"Hot feed, SQL fallback (no cache Redis)", "with Redis", 0, 0, 0, (*stage).fallbackFeed},
	{"Hot feed, live GROUP BY (4 connections)", "with Redis", 0, 0, recounts | alone, (*stage).recountedFeed},
	{"Last page of Hot", "its second page", 0.7, 0, 0, (*stage).lastOfHot},
	{"Last page of New", "its second page", 0.7, 0, 0, (*stage).lastOfNew},

	{"Ten years: dashboard", "a month", aThird, 0, 0, decadeOf("/", mark{`data-hobby="`, 12})},
	{"Ten years: profile", "a month", aThird, 0, 0, heavier(visit{"decade", "/people/decade"}, visit{"month", "/people/month"}, fullPage)},
	{"Ten years: diary", "a month", aThird, 0, alone, decadeOf("/hobbies/:hobby/diary", fullPage)},
	{"Ten years: search for a common word", "a month", aThird, 0, 0, decadeOf("/search?q=slowly", fullPage)},
	{"Ten years: search for a rare word", "a month", aThird, 0, 0, decadeOf("/search?q=kingfisher", fullPage)},
	{"Ten years: search among one's own", "a month", aThird, 0, 0, decadeOf("/search?q=kingfisher&scope=mine", mark{`data-record="`, 12})},
	{"Ten years: following it", "a month", aThird, 0, 0, heavier(visit{"decadefan", followingPath}, visit{"monthfan", followingPath}, fullPage)},
	{"2,000 follows: Following feed", "one follow", aThird, 0, 0, heavier(visit{"avid", followingPath}, visit{"monthfan", followingPath}, fullPage)},
	{"2,000 follows: search", "one follow", aThird, 0, 0, heavier(visit{"avid", "/search?q=kingfisher"}, visit{"monthfan", "/search?q=kingfisher"})},
	{"10,000 followers: profile", "one follower", aThird, 0, 0, heavier(visit{"avid", "/people/famous"}, visit{"avid", "/people/month"}, fullPage)},

	{"Live mix", "a quiet site", 0, 0, 0, (*stage).liveMix},
	{"Hot feed in the live mix, by its latency", "a quiet site", 1 / 1.2, 0, 0, (*stage).hotInMix},
	{"Reactions, spread out", "plain inserts", 0.40, 0, 0, (*stage).spreadReactions},
	{"Reactions, on one viral record", "spread out", 0.8, 0, 0, (*stage).viralReactions},
	{"Reactions, answered with the card (htmx)", "plain inserts", 0, 0, 0, (*stage).cardReactions},
	{"Rebuilding the Redis ranking", "a live GROUP BY", aThird, 0, recounts | alone, (*stage).rebuild},
	{"Rebuilding with an audit (site ranking rebuild)", "a live GROUP BY", 0, 0, recounts, (*stage).auditedRebuild},
}

func (r row) scales() bool { return r.traits&recounts == 0 }

// run returns each stage's rounds. A round visits every side at every size, so that noise falls on them alike.
func (r row) run(ctx context.Context, stages []*stage, rounds int) (_ [][]outcome, err error) {
	matches, all := make([]match, len(stages)), make([][]outcome, len(stages))
	for i, s := range stages {
		defer s.stopExtras()
		if matches[i], err = r.prepare(s, ctx); err != nil {
			return nil, fmt.Errorf("prepare %d accounts: %w", s.size, err)
		}
	}
	for range rounds {
		for i, m := range matches {
			var o outcome
			if o.yardstick, err = m.yardstick(ctx); err == nil {
				o.subject, err = m.subject(ctx)
			}
			if err != nil {
				return nil, fmt.Errorf("%d accounts: %w", stages[i].size, err)
			}
			all[i] = append(all[i], o)
		}
	}
	return all, nil
}
