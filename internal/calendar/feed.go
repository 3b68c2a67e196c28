package calendar

import (
	"context"
	"maps"
	"slices"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
)

// MaxRecords is how many of the latest records a feed has. Calendar apps fetch all of it each time, and give up on a large one.
const MaxRecords = 3000

// Feed is what a person's calendar shows. It has no note, and nothing that another person recorded.
type Feed struct {
	Owner      account.Viewer
	Recorded   []Recorded
	Due        []Due
	Challenges []Challenge
}

// Recorded is a record.
type Recorded struct {
	ID, HobbyID int64
	Hobby, Unit string
	Day         day.Date
	Minutes     int
	Amount      amount.Amount
}

// Due is a day that a hobby asks for or, if its rhythm leaves the choice open, the days that remain of a week or a month.
type Due struct {
	HobbyID int64
	Hobby   string
	day.Range
	Span day.Span
	Left int // records
}

// Challenge is a challenge that the person takes part in.
type Challenge struct {
	ID         int64
	Club, Name string
	day.Range
}

// Feed returns the feed that a secret opens. That of an account that is not active is not found.
func (s *Service) Feed(ctx context.Context, secret string) (f Feed, err error) {
	defer fault.Wrap(&err, "read a calendar")
	owner, err := selectOwner(ctx, s.db, secret)
	if err != nil {
		return f, err
	}
	if f.Owner, err = s.accounts.Viewer(ctx, owner); err != nil {
		return f, err
	}
	if f.Recorded, err = selectRecorded(ctx, s.db, owner); err != nil {
		return f, err
	}
	if f.Challenges, err = selectChallenges(ctx, s.db, owner); err != nil {
		return f, err
	}
	hobbies, err := s.hobbies.Ahead(ctx, f.Owner)
	for _, h := range hobbies {
		f.Due = append(f.Due, dueOf(h, f.Owner)...)
	}
	return f, err
}

// dueOf joins the days of a week or a month, even across a pause, as they all stand for the same few records.
func dueOf(h hobby.Outlook, owner account.Viewer) (all []Due) {
	span, weeks := h.Rhythm().Span(), h.Weeks(owner.WeekStart)
	for _, d := range slices.Sorted(maps.Keys(h.Days)) {
		joined := len(all) > 0 && all[len(all)-1].Has(d)
		if joined || h.Days[d].Left <= 0 || h.Recorded.Has(d) {
			continue
		}
		last := span.Of(d, weeks).Last
		for h.PausedOn(last) { // It stops at d, which is due.
			last--
		}
		all = append(all, Due{HobbyID: h.ID, Hobby: h.Name, Range: day.Range{First: d, Last: last}, Span: span, Left: h.Days[d].Left})
	}
	return all
}
