package review

import (
	"pastime/internal/platform/day"
	"pastime/internal/record"
	"pastime/internal/review"
	"pastime/views/messages"
	"pastime/views/ui"
)

// faces are worn by the hobbies at the head of a review.
var faces = []record.Sticker{"joyful", "happy", "calm", "happy", "joyful"}

// earlierName names what a review is compared with.
func earlierName(p *ui.Page, r review.Review) string {
	if r.Earlier == r.Span.Of(r.Earlier.First, day.Weeks{}) {
		return p.Period(r.Span, r.Earlier.First, p.Today)
	}
	return p.ShortDate(r.Earlier.First, r.Period.First) + " – " + p.ShortDate(r.Earlier.Last, r.Period.First)
}

// verdict sets the days against those of the period before, kindly.
func verdict(p *ui.Page, r review.Review) string {
	more := r.Total.Days - r.Then.Days
	switch args := (messages.Args{N: max(more, -more), Name: earlierName(p, r)}); {
	case !r.HasEarlier:
		return p.T("review.first")
	case r.Total.Days == r.Period.Len():
		return p.T("review.every_day")
	case more > 0:
		return p.With("review.more", args)
	case more < 0:
		return p.With("review.fewer", args)
	default:
		return p.With("review.same", args)
	}
}

// change writes how far a figure has moved, with its sign.
func change(now, then int, write func(int) string) string {
	if now < then {
		return "−" + write(then-now)
	}
	return ui.Either(now == then, "±0", "+"+write(now-then))
}
