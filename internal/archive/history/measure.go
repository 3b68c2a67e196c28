package history

import (
	"math"
	"strings"

	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/text"
)

var minuteNames, hourNames = setOf("min mins minute minutes minuten minutos 분 分"), setOf("h hr hrs hour hours std stunden heures horas 시간 時間")

func isMinutes(unit string) bool { return minuteNames[wordKey(unit)] }

// measure adds so much of a unit to a day: to its minutes if that is what they are, and else to its amount.
// A hobby has the first unit that it is given. What does not fit goes into the note.
func (r *reading) measure(d *draft, e *entry, n float64, unit string) {
	if isMinutes(unit) {
		r.spend(d, e, n*60)
		return
	}
	if n <= 0 {
		return
	}
	unit, size := oneLine(text.Excerpt(unit, hobby.MaxName)), math.Round(n*float64(amount.One))
	if d.Unit == "" && text.Fits(unit, hobby.MaxUnit) && !text.Blank(unit) {
		d.Unit = unit
	}
	if unit != "" && unit != d.Unit && !amount.SameUnit(unit, d.Unit) {
		factor := amount.Between(unit, d.Unit)
		if size = min(size, float64(amount.Max)+1); size <= float64(amount.Max) {
			size = float64(factor.Of(amount.Amount(size)))
		}
	}
	if size >= 1 && size <= float64(amount.Max-e.Amount) {
		e.Amount += amount.Amount(size)
	} else {
		r.amountAsNote(d, e, strings.TrimSpace(formatNumber(n)+" "+unit))
	}
}

// amountAsNote keeps in the note what a record cannot hold as its amount, and lists that.
func (r *reading) amountAsNote(d *draft, e *entry, written string) {
	r.leaveOut(e.at, "history.left_amount", Args{Name: d.Name, Value: written})
	e.Note = joinDistinct("\n", e.Note, written)
}

// spend adds time to a day. It is rounded to minutes once the day's entries have been added up.
func (r *reading) spend(d *draft, e *entry, seconds float64) {
	if seconds >= 0 && seconds <= hobby.MaxMinutes*60 {
		e.seconds += int(math.Round(seconds))
	} else {
		e.Note = joinDistinct("\n", e.Note, r.minutesAsNote(e.at, d, formatNumber(math.Round(seconds/60))))
	}
}

// tally is measure for a cell in which 1 may be no more than a tick.
func (r *reading) tally(d *draft, e *entry, n float64, unit string) {
	if n == 1 && unit == "" {
		e.one = true
	} else {
		r.measure(d, e, n, unit)
	}
}

// aim turns another tracker's target, of so much in so many days, into what a hobby here has in its place.
func (r *reading) aim(at place, d *draft, target float64, days int, unit string) {
	if target <= 0 {
		return
	}
	args := Args{Name: d.Name, Value: strings.TrimSpace(formatNumber(target) + " " + unit)}
	switch weekly := math.Round(target * hobby.Daily / float64(days) * float64(amount.One)); {
	case isMinutes(unit) && days == 1 && target <= hobby.MaxMinutes:
		d.Minutes = int(math.Round(target))
		r.leaveOut(at, "history.left_usual_minutes", args)
	case isMinutes(unit), weekly > float64(amount.Max):
		r.leaveOut(at, "history.left_target", args)
	default:
		d.WeeklyAmount = amount.Amount(weekly)
		args.Value = strings.TrimSpace(d.WeeklyAmount.String() + " " + unit)
		r.leaveOut(at, "history.left_weekly_aim", args)
	}
}

// rhythmOf returns the rhythm nearest to so many times in so many days, both above 0, and lists it unless it is the same.
func (r *reading) rhythmOf(at place, d *draft, times, days float64) hobby.Rhythm {
	const month = 30
	args := Args{Name: d.Name, Value: formatNumber(times) + "/" + formatNumber(days)}
	weekly := hobby.Daily * times / days
	byWeeks := weekly == math.Trunc(weekly) || weekly >= 1 && days < 28 || weekly > hobby.Daily
	if byWeeks {
		if args.Limit = int(min(math.Round(weekly), hobby.Daily)); float64(args.Limit) != weekly {
			r.leaveOut(at, "history.left_frequency", args)
		}
		return hobby.Rhythm{PerWeek: args.Limit}
	}
	if days == month+1 {
		days = month
	}
	if args.Limit = int(max(math.Round(month*times/days), 1)); days != month {
		r.leaveOut(at, "history.left_frequency_monthly", args)
	}
	return hobby.Rhythm{PerMonth: args.Limit}
}
