package hobby

import (
	"context"
	"slices"

	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/mirror"
	"pastime/internal/platform/postgres"
)

// Badge counts the hobbies that are due today or recorded today. Archived ones do not count.
type Badge struct{ Done, Total int }

// Today is what every page shows of a person's hobbies.
type Today struct {
	Badge      Badge
	Categories []Category // all of them, with those of the person's own hobbies first
	Timers     []Timer    // that are running
}

// A person's date is up to two days behind UTC's, by their zone and the start of their day, or one ahead.
const daysBehind, daysAhead = 2, 1

// longestPeriod is how many days back a rhythm can look.
const longestPeriod = 31

// summary has a badge for each date that can be today, so it can be read before the person's zone is known.
type summary struct {
	From       day.Date // the first of those dates
	Badges     []Badge
	Timers     []Timer
	Categories []Category // of their active hobbies
}

// QueueToday reads an account's Today as part of a pipeline. The function that it returns takes the account's date.
func (s *Service) QueueToday(ctx context.Context, p *mirror.Pipeline, accountID int64) func(day.Date) (Today, error) {
	read := s.summaries.Queue(ctx, p, accountID)
	return func(d day.Date) (Today, error) {
		found, err := read()
		i := int(d - found.From)
		if err == nil && (i < 0 || i >= len(found.Badges)) { // The clock has jumped since it was stored.
			s.summaries.Drop(ctx, accountID)
			found, err = s.summarise(ctx, accountID, d)
			i = daysBehind
		}
		if err != nil {
			return Today{}, err
		}
		return Today{found.Badges[i], ownFirst(found.Categories), found.Timers}, nil
	}
}

func ownFirst(own []Category) []Category {
	all := append(make([]Category, 0, len(Categories)), own...)
	for _, category := range Categories {
		if !slices.Contains(own, category) {
			all = append(all, category)
		}
	}
	return all
}

func (s *Service) loadSummary(ctx context.Context, accountID int64) (summary, error) {
	return s.summarise(ctx, accountID, day.Of(s.now().UTC()))
}

func (s *Service) summarise(ctx context.Context, accountID int64, around day.Date) (summary, error) {
	all := summary{From: around - daysBehind, Badges: make([]Badge, daysBehind+1+daysAhead)}
	hobbies, err := selectRecent(ctx, s.db.Batched(), accountID, all.From-longestPeriod)
	for _, h := range hobbies {
		all.add(h)
	}
	return all, err
}

func (s *summary) add(h recent) {
	if h.timer != nil {
		s.Timers = append(s.Timers, *h.timer)
	}
	if h.Archived {
		return
	}
	if !slices.Contains(s.Categories, h.Category) {
		s.Categories = append(s.Categories, h.Category)
	}
	for i := range s.Badges {
		if d, badge := s.From+day.Date(i), &s.Badges[i]; h.days.Has(d) {
			badge.Done, badge.Total = badge.Done+1, badge.Total+1
		} else if h.Due(d, h.days, h.weekStart) {
			badge.Total++
		}
	}
}

func (s *Service) dropSummary(tx *postgres.Tx, accountID int64) {
	tx.AfterCommit(func(ctx context.Context) { s.summaries.Drop(ctx, accountID) })
}

// subscribe follows the writes of other features that change a summary.
func (s *Service) subscribe(events *event.Bus) {
	events.Records.Subscribe(func(_ context.Context, tx *postgres.Tx, e event.Records) error {
		s.dropSummary(tx, e.Account)
		return nil
	})
	events.Status.Subscribe(func(_ context.Context, tx *postgres.Tx, e event.Status) error {
		s.dropSummary(tx, e.Account)
		return nil
	})
}
