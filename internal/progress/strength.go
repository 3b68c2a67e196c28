package progress

import (
	"math"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
)

const halfLife = 13 // days, for a daily hobby

// pace is how a rhythm moves the strength.
type pace struct {
	memory float64  // how much of the strength before it a day keeps
	window day.Date // how many days it is judged by, itself included
	wanted int      // records on those
}

func paceOf(r hobby.Rhythm) pace {
	const fortnight, twoMonths = 14, 61
	memory := func(perDay float64) float64 { return math.Pow(0.5, math.Sqrt(perDay)/halfLife) }
	switch chosen := float64(len(r.Weekdays.From(0))); {
	case r.Span() == day.Month:
		return pace{memory(float64(2*r.PerMonth) / twoMonths), twoMonths, min(2*r.PerMonth, twoMonths-2)}
	case r.Span() == day.Week:
		return pace{memory(float64(2*r.PerWeek) / fortnight), fortnight, 2 * r.PerWeek}
	case chosen > 0: // Rest days move nothing, so the chosen ones do a whole week's moving.
		return pace{math.Pow(memory(chosen/7), 7/chosen), 1, 1}
	}
	return pace{memory(1), 1, 1}
}

// Strength is between 0 and 1, and forgives a missed day: each day it moves a little toward how well
// the rhythm was kept. A day off or of rest never lowers it, and neither does today until it is recorded.
func (h *History) Strength() float64 { return h.StrengthOn([]day.Date{h.End()})[0] }

// StrengthOn returns the strength at the end of each of some days.
func (h *History) StrengthOn(days day.List) []float64 {
	curve := make([]float64, len(days))
	if len(h.Days) == 0 {
		return curve
	}
	var strength float64
	var rhythm hobby.Rhythm
	var p pace
	d, ahead := h.Days[0], h.Days
	for i, until := range days {
		for ; d <= until; d++ {
			recorded := len(ahead) > 0 && ahead[0] == d
			if now := h.Hobby.RhythmOn(d); now != rhythm {
				rhythm, p = now, paceOf(now)
			}
			if recorded {
				ahead = ahead[1:]
			} else if d >= h.Today || rhythm.Rests(d) || h.off(d) {
				continue
			}
			kept := p.kept(h.Days[:len(h.Days)-len(ahead)], d)
			if kept < strength && h.off(d) {
				continue
			}
			strength = strength*p.memory + kept*(1-p.memory)
		}
		curve[i] = strength
	}
	return curve
}

// kept returns how well the rhythm is kept on d, given the records up to and including it.
func (p pace) kept(soFar day.List, d day.Date) float64 {
	latest := soFar[max(0, len(soFar)-p.wanted):]
	return float64(len(latest)-latest.Before(d-p.window+1)) / float64(p.wanted)
}
