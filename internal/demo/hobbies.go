package demo

import (
	"time"

	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/text"
)

// pursuit is a planned hobby.
type pursuit struct {
	owner    int // a place among the people
	position int // among the owner's hobbies
	topic    *topic
	name     string
	audience hobby.Audience
	rhythm   hobby.Rhythm
	hour     int // when its owner usually records it
	since    day.Date
}

const monWedFri hobby.Weekdays = 1<<time.Monday | 1<<time.Wednesday | 1<<time.Friday

var rhythms = []hobby.Rhythm{{PerMonth: 8}, {Weekdays: monWedFri}, {PerWeek: 3}, {PerWeek: 4}, {PerWeek: 5}, hobby.EveryDay, hobby.EveryDay, hobby.EveryDay}

// perWeek returns about how many days a week its rhythm asks for.
func (h pursuit) perWeek() int {
	return h.rhythm.PerWeek + len(h.rhythm.Weekdays.From(0)) + h.rhythm.PerMonth/4
}

// amountIn returns how much is done in some minutes: whole numbers of a small unit, and tenths of a large one.
func (h pursuit) amountIn(minutes int) amount.Amount {
	done, step := amount.One*amount.Amount(h.topic.PerHour*minutes)/60, amount.One
	if h.topic.PerHour < 20 {
		step /= 10
	}
	return done / step * step
}

func (p *plan) planHobbies() {
	d := newDice("hobbies")
	keenness := make([]float64, p.Accounts)
	for i := range keenness {
		keenness[i] = d.heavy(1.1)
	}
	for i, records := range share(p.Accounts*recordsEach, keenness, historyDays) {
		owner := i + 1
		topics := p.people[owner].book.Topics
		count := 1 + d.IntN(min(3, 1+records/5))
		for position, t := range d.Perm(len(topics))[:count] {
			days := records
			if position < count-1 {
				days = records * 2 / 3
			}
			records -= days
			p.planHobby(d, pursuit{owner: owner, position: position, topic: &topics[t]}, days)
		}
	}
}

// planHobby completes a hobby and records so many days of it, going back from the latest.
func (p *plan) planHobby(d dice, h pursuit, days int) {
	h.name, h.hour = pick(d, h.topic.Names), 6+d.IntN(16)
	h.rhythm = pick(d, rhythms)
	h.audience = hobby.Public
	if d.chance(0.2) {
		h.audience = pick(d, []hobby.Audience{hobby.Friends, hobby.Private})
	}
	wall := p.Now.In(p.people[h.owner].calendar.Zone)
	date, spare := day.Of(wall), historyDays-days
	skip := func(n int) {
		n = min(n, spare)
		date, spare = date-day.Date(n), spare-n
	}
	if wall.Hour() < h.hour {
		skip(1)
	}
	if d.chance(0.5) {
		skip(d.IntN(spare + 1)) // They have lapsed.
	}
	h.since = date
	place := len(p.hobbies)
	p.hobbies = append(p.hobbies, h)
	for range days {
		p.planRecord(d, place, date)
		p.hobbies[place].since = date
		date--
		for spare > 0 && !d.chance(0.88*float64(h.perWeek())/7) {
			skip(1)
		}
	}
}

func (p *plan) hobbyRows(yield func([]any) bool) {
	d := newDice("hobby rows")
	for i, h := range p.hobbies {
		colour, goal, purpose := h.topic.Category.Colour(), hobby.DefaultGoal, h.topic.Purpose
		var character hobby.Character
		if h.owner != admin && i%7 == 0 {
			character = hobby.Characters[i%len(hobby.Characters)]
		}
		level := append([]hobby.Level{hobby.Experienced, ""}, hobby.Levels...)[i%5]
		if h.owner != admin {
			colour = hobby.Colours[(h.owner+h.position)%len(hobby.Colours)]
			goal = pick(d, []int{hobby.DefaultGoal, hobby.DefaultGoal, 30, 100, 0})
			purpose = pick(d, []string{purpose, ""})
		}
		if !yield([]any{
			idAt(i), idAt(h.owner), h.name, text.Key(h.name), string(h.topic.Category), string(colour), purpose,
			h.topic.Minutes, goal, string(h.audience), h.position + 1, p.people[h.owner].calendar.Start(h.since),
			h.topic.Unit, int64(h.amountIn(h.topic.Minutes*h.perWeek()) / amount.One * amount.One), string(character), string(level),
		}) {
			return
		}
	}
}

func (p *plan) targetRows(yield func([]any) bool) {
	for i, h := range p.hobbies {
		if !yield([]any{idAt(i), h.since, h.rhythm.PerWeek, int16(h.rhythm.Weekdays), h.rhythm.PerMonth}) {
			return
		}
	}
}

// timerRows leaves one timer running, on the last hobby.
func (p *plan) timerRows(yield func([]any) bool) {
	last, started := len(p.hobbies)-1, p.Now.Add(-10*time.Minute)
	yield([]any{idAt(last), started, p.people[p.hobbies[last].owner].calendar.Today(started)})
}

func (p *plan) activityRows(yield func([]any) bool) {
	for i, h := range p.hobbies {
		for _, a := range h.topic.Activities {
			if !yield([]any{idAt(i), a.Name}) {
				return
			}
		}
	}
}
