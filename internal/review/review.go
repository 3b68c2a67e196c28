// Package review looks back on a month or a year of all of a person's hobbies. Only they can see it.
package review

import (
	"cmp"
	"context"
	"slices"

	"pastime/internal/account"
	"pastime/internal/card"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/progress"
	"pastime/internal/record"
)

// Review is a month or a year.
type Review struct {
	Span       day.Span
	Period     day.Range
	Earlier    day.Range // what it is compared with: the period before, or as much of that as has passed of this one
	Unfinished bool
	HasEarlier bool // Something was recorded before it.

	Days        day.List    // on which anything was recorded
	Total, Then Total       // of the Period, and of Earlier
	Hobbies     []Hobby     // that were recorded, the most often first
	Photos      []Photo     // the first and the latest; one if they are the same
	BestLoved   []card.Card // the record with the most reactions, if any has one
}

// Measured returns the review's only hobby, if that has an amount, which then says more than its time does.
func (r Review) Measured() (only Hobby, ok bool) {
	if len(r.Hobbies) != 1 {
		return only, false
	}
	return r.Hobbies[0], r.Hobbies[0].Sum.Amount > 0
}

// Total is what all hobbies add up to. Amounts have different units, so they stay with their hobbies.
type Total struct{ Days, Stickers, Minutes int }

// Sum is what one hobby adds up to.
type Sum struct {
	Days, Minutes int
	Amount        amount.Amount
}

// Hobby is a hobby's part in a review.
type Hobby struct {
	hobby.Hobby
	Sum, Then Sum
	Days      day.List
	Streaks   progress.Best // the longest within the period
	Cards     []Earned
}

// Earned is a hobby card.
type Earned struct {
	Days int
	On   day.Date
}

// Photo is a photo with its day.
type Photo struct {
	photo.Photo
	Day   day.Date
	Hobby string
}

// Service reads reviews.
type Service struct {
	db    *postgres.Pool
	cards *card.Service
	now   day.Clock
}

// New returns the service.
func New(db *postgres.Pool, cards *card.Service, now day.Clock) *Service {
	return &Service{db: db, cards: cards, now: now}
}

// Of returns the viewer's review of the month or the year that holds d. One that has not begun is not found.
func (s *Service) Of(ctx context.Context, viewer account.Viewer, span day.Span, d day.Date) (r Review, err error) {
	defer fault.Wrap(&err, "read a review")
	today := viewer.Calendar().Today(s.now())
	if r = blank(span, d, today); r.Period.First > today || r.Period.First < record.Earliest {
		return r, fault.ErrNotFound
	}
	rows, err := selectHobbies(ctx, s.db, viewer.ID, r)
	if err != nil {
		return r, err
	}
	r.addUp(rows, viewer, today)
	if len(r.Hobbies) == 0 {
		return r, nil
	}
	found, err := selectHighlights(ctx, s.db, viewer.ID, r.Period)
	if r.Photos = slices.Compact(found.Photos); err != nil {
		return r, err
	}
	r.BestLoved, err = s.cards.List(ctx, viewer, found.BestLoved)
	return r, err
}

func blank(span day.Span, d, today day.Date) Review {
	r := Review{Span: span, Period: span.Of(d, day.Weeks{})}
	r.Earlier, r.Unfinished = span.Of(r.Period.First-1, day.Weeks{}), today < r.Period.Last
	switch {
	case r.Unfinished && span == day.Year:
		r.Earlier.Last = today.YearAgo()
	case r.Unfinished:
		r.Earlier.Last = min(r.Earlier.Last, r.Earlier.First+today-r.Period.First)
	}
	return r
}

func (r *Review) addUp(rows []hobbyRow, viewer account.Viewer, today day.Date) {
	var then day.List
	for _, row := range rows {
		days, earlier := row.days.Between(r.Period.First, r.Period.Last), row.days.Between(r.Earlier.First, r.Earlier.Last)
		h := Hobby{Hobby: row.hobby, Sum: row.sum, Then: row.then, Days: days}
		h.Sum.Days, h.Then.Days = len(days), len(earlier)
		r.Days, then = append(r.Days, days...), append(then, earlier...)
		r.Total.add(h.Sum)
		r.Then.add(h.Then)
		before := row.older + row.days.Before(r.Period.First)
		if r.HasEarlier = r.HasEarlier || before > 0; len(days) == 0 {
			continue
		}
		for n := h.NextCard(before); n != 0 && n <= before+len(days); n = h.NextCard(n) {
			h.Cards = append(h.Cards, Earned{n, days[n-before-1]})
		}
		history := progress.History{Hobby: asOf(h.Hobby, r.Period.Last), Today: min(today, r.Period.Last), WeekStart: viewer.WeekStart}
		opening := history.Hobby.Rhythm().Span().Of(days[0], h.Weeks(viewer.WeekStart)) // The first record's week is judged whole, even if it began earlier.
		history.Days = row.days.Between(opening.First, r.Period.Last)
		h.Streaks = history.Best()
		r.Hobbies = append(r.Hobbies, h)
	}
	r.Days = distinct(r.Days)
	r.Total.Days, r.Then.Days = len(r.Days), len(distinct(then))
	slices.SortStableFunc(r.Hobbies, func(a, b Hobby) int { return cmp.Compare(b.Sum.Days, a.Sum.Days) })
}

func (t *Total) add(sum Sum) { t.Stickers, t.Minutes = t.Stickers+sum.Days, t.Minutes+sum.Minutes }

// asOf leaves out the rhythms that a hobby got after a day, so that no later change rewrites a review.
func asOf(h hobby.Hobby, d day.Date) hobby.Hobby {
	for len(h.Targets) > 1 && h.Targets[len(h.Targets)-1].Since > d {
		h.Targets = h.Targets[:len(h.Targets)-1]
	}
	return h
}

func distinct(days day.List) day.List {
	slices.Sort(days)
	return slices.Compact(days)
}
