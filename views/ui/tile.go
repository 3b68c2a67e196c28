package ui

import (
	"strconv"

	"github.com/a-h/templ"

	"pastime/internal/coach"
	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/progress"
	"pastime/views/messages"
)

// Tile is all that a hobby's tile is drawn from.
type Tile struct {
	ID                       int64
	Name, Unit               string
	Colour                   hobby.Colour
	Character                hobby.Character
	Today                    progress.Slot
	Days                     [7]progress.Slot
	OnWeekdays               bool // Its streak skips the days between them.
	InClub                   bool // Its new records are shared with one.
	Due, Resting             bool
	Row                      bool // It is drawn as one short row.
	Rested                   bool // It was resting until just now, and so stands below the place for moments.
	NextDue                  day.Date
	Period                   progress.Period
	Streak                   progress.Streak
	WeekAmount, WeeklyAmount amount.Amount
	Stickers, Goal           int
	Reached, HasCard         bool
	Timer                    int64 // the ID of the one that is running, or 0
	Summary                  tileSummary
}

// TileOf takes the summaries that the page has read, by hobby. A tile whose summary is not among them fetches it.
func TileOf(p *Page, t progress.Tile, summaries map[int64]coach.Summary) Tile {
	summary, read := summaries[t.Hobby.ID]
	tile := Tile{
		ID: t.Hobby.ID, Name: t.Hobby.Name, Unit: t.Hobby.Unit, Colour: t.Hobby.Colour, Character: t.Hobby.Character(), Today: t.Today, Days: t.Days,
		OnWeekdays: t.Hobby.Rhythm().Weekdays != 0, InClub: t.Hobby.Clubs != "",
		Due: t.Due, Resting: t.Resting(), NextDue: t.NextDue, Period: t.Period, Streak: t.Streak, WeekAmount: t.WeekAmount, WeeklyAmount: t.Hobby.WeeklyAmount,
		Stickers: t.Stickers, Goal: t.Goal(), Reached: t.Reached(), HasCard: t.Hobby.NextCard(0) <= t.Stickers,
		Summary: tileSummary{due: t.Lately >= coach.RecordsForSummary, read: read, summaryData: summaryDataOf(p.Locale, summary)},
	}
	if timer, running := p.TimerOf(t.Hobby.ID); running {
		tile.Timer = timer.ID()
	}
	return tile
}

// Done reports whether today is recorded.
func (t Tile) Done() bool { return t.Today.RecordID != 0 }

// HasSummary reports whether the hobby has enough recent records for a summary.
func (t Tile) HasSummary() bool { return t.Summary.due }

// Addition returns today, to be added to.
func (t Tile) Addition(inTile bool) Addition {
	return Addition{HobbyID: t.ID, Hobby: t.Name, Day: t.Today.Day, Unit: t.Unit, InTile: inTile}
}

func tileID(hobbyID int64) string { return "tile-" + Number(hobbyID) }

// HobbyMarks returns the marks by which scripts and tests know a hobby.
func HobbyMarks(t Tile) templ.OrderedAttributes {
	return templ.OrderedAttributes{
		{Key: "data-hobby", Value: Number(t.ID)},
		{Key: "data-done", Value: strconv.FormatBool(t.Done())},
		{Key: "data-due", Value: strconv.FormatBool(t.Due)},
		{Key: "data-stickers", Value: Number(t.Stickers)},
		{Key: "data-streak", Value: Number(t.Streak.Current)},
	}
}

// StreakLine says in a line how a hobby is going.
func StreakLine(l Locale, t Tile) string {
	span := string(t.Streak.Span)
	line := Dotted(When(t.Today.Paused, l.T("tile.paused")), When(t.Streak.Current > 0, l.N("streak."+Either(t.OnWeekdays, "times", span), t.Streak.Current)))
	switch {
	case t.Streak.Span != day.Day && t.Period.Done == 0 && line == "" && t.Stickers > 0:
		return l.T("tile.fresh_" + span)
	case t.Streak.Span != day.Day && t.Period.Met():
		return Dotted(line, l.T("tile.met_"+span))
	case t.Streak.Span != day.Day:
		return Dotted(line, l.Of("tile.this_"+span, t.Period.Done, t.Period.Target))
	case line == "" && !t.Resting && t.Stickers > 0:
		return l.T("tile.again")
	case line == "" && !t.Resting:
		return l.T("tile.start")
	}
	return line
}

// RestLine says that a hobby is resting, and until when.
func RestLine(l Locale, t Tile) string {
	switch wait := t.NextDue - t.Today.Day; {
	case t.NextDue == 0:
		return l.T("tile.rest")
	case wait == 1:
		return Dotted(l.T("tile.rest"), l.T("tile.next_tomorrow"))
	case wait < 7:
		return Dotted(l.T("tile.rest"), l.Named("tile.next_on", l.Weekday(t.NextDue.Weekday())))
	}
	return Dotted(l.T("tile.rest"), l.Named("tile.next_on", l.ShortDate(t.NextDue, t.Today.Day)))
}

// AmountLine says what today and this week add up to. It is empty if there is nothing to say.
func AmountLine(l Locale, t Tile) string {
	var today, week string
	if effort := l.Effort(t.Today.Amount, t.Unit, t.Today.Minutes); effort != "" {
		today = l.Named("tile.today", effort)
	}
	if t.WeeklyAmount > 0 {
		week = l.With("tile.week_amount_of", messages.Args{Value: t.WeekAmount.Grouped(), Name: l.Amount(t.WeeklyAmount, t.Unit)})
	} else if t.WeekAmount > t.Today.Amount {
		week = l.Named("tile.week_amount", l.Amount(t.WeekAmount, t.Unit))
	}
	return Dotted(today, week)
}
