package day

import (
	"fmt"
	"time"
)

// Clock tells the time. Nothing else does, so that tests can move it.
type Clock func() time.Time

// Calendar is how a person, or the site, divides time into days.
type Calendar struct {
	Zone      *time.Location
	StartHour int // the hour on the wall clock at which a day begins
}

// Today is the one function that says which day it is.
func (c Calendar) Today(now time.Time) Date {
	wall := now.In(c.Zone)
	if wall.Hour() < c.StartHour {
		return Of(wall) - 1
	}
	return Of(wall)
}

// Start returns the first instant of d.
func (c Calendar) Start(d Date) time.Time {
	// time.Date may land on either side of an hour that is skipped or repeated.
	// Zones move by multiples of a quarter hour, so stepping finds the edge.
	const step = 15 * time.Minute
	year, month, dayOfMonth := d.Time().Date()
	t := time.Date(year, month, dayOfMonth, c.StartHour, 0, 0, 0, c.Zone).Add(-2 * time.Hour)
	for c.Today(t) < d {
		t = t.Add(step)
	}
	return t
}

// Left returns how much of today remains. It is always positive.
func (c Calendar) Left(now time.Time) time.Duration {
	return c.Start(c.Today(now) + 1).Sub(now)
}

// Time is a time of day on a person's own clock.
type Time struct{ Hour, Minute int }

// Quarters lists the minutes at which the quarters of an hour begin.
var Quarters = []int{0, 15, 30, 45}

// String returns HH:MM.
func (t Time) String() string { return fmt.Sprintf("%02d:%02d", t.Hour, t.Minute) }

// MinutesPast is negative until the wall clock shows a time in the person's day, which may start after midnight.
func (c Calendar) MinutesPast(t Time, now time.Time) int {
	intoDay := func(hour, minute int) int { return (hour-c.StartHour+24)%24*60 + minute }
	wall := now.In(c.Zone)
	return intoDay(wall.Hour(), wall.Minute()) - intoDay(t.Hour, t.Minute)
}
