package history

import (
	"cmp"
	"slices"
	"time"

	"pastime/internal/platform/day"
)

// datesOf returns the date of each of a grid's days. It is noDate for a day that its month lacks, as a template's 31st.
func (r *reading) datesOf(g *grid) ([]day.Date, error) {
	if len(g.days) == 0 {
		return nil, nil
	}
	start, err := r.startOf(g)
	if err != nil {
		return nil, err
	}
	order, err := r.settleOrder(func(visit func(place, string, readings) error) error {
		for i, d := range g.days {
			if d.form == dayNumber {
				continue
			}
			if err := visit(place{g.file, d.line}, d.written, r.narrowed(d, start, i == 0)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	dates, count := make([]day.Date, len(g.days)), dayCount{month: start.month, previous: start.near}
	count.monthly = slices.MaxFunc(g.days, func(a, b gridDay) int { return cmp.Compare(a.number, b.number) }).number == longestMonth
	for i, d := range g.days {
		if dates[i] = count.next(d, order, i == 0, start.said); dates[i] == tooFar {
			return nil, place{g.file, d.line}.fault("history.needs_year", Args{Value: d.written})
		}
	}
	r.previous = &count.previous
	if first := g.days[0]; first.form != fullDate && dates[0] != noDate {
		r.leaveOut(place{g.file, first.line}, "history.left_first_date", Args{Name: first.written, Value: dates[0].String()})
		r.offer(r.firstDateQuestion(g))
	}
	return dates, nil
}

// start is what is known of a grid's first day from outside its cell.
type start struct {
	near  day.Date // A first date without its year is the one nearest to this.
	month day.Date // A first number counts from this, which is day 1.
	said  bool     // The person has given the date itself.
}

func (r *reading) firstDateQuestion(g *grid) Question {
	first := g.days[0]
	q := Question{Message: place{g.file, first.line}.message("history.ask_first_date", Args{Value: first.written}), Typed: AboutFirstDate}
	if r.answers.FirstDate != nil {
		q.Answer = r.answers.FirstDate.String()
	}
	return q
}

// startOf goes by the person's answer, by the sheet's titles, or by the sheet before it. Otherwise it asks.
func (r *reading) startOf(g *grid) (start, error) {
	first, answer := g.days[0], r.answers.FirstDate
	c := first.caption
	switch {
	case first.form == fullDate:
		return start{}, nil
	case answer != nil && r.previous == nil:
		r.offer(r.firstDateQuestion(g))
		if first.form == shortDate && !slices.Contains(first.dates[:], inYear(*answer, 2000)) {
			return start{}, place{g.file, first.line}.fault("history.wrong_first_date", Args{Name: first.written, Value: answer.String()})
		}
		return start{near: *answer, month: *answer - day.Date(first.number-1), said: true}, nil
	case c.year != 0 && c.month != 0:
		month := day.New(c.year, time.Month(c.month), 1)
		return start{near: month, month: month}, nil
	case c.year != 0 && first.form == shortDate && !slices.ContainsFunc(first.dates[:], inLateDecember):
		return start{near: day.New(c.year, time.July, 2)}, nil
	case r.previous != nil && (first.form == shortDate || c.month != 0):
		return start{near: *r.previous, month: nearest(day.New(2000, time.Month(c.month), 1), *r.previous)}, nil
	case r.previous != nil:
		return start{}, g.top().fault("history.needs_year", Args{Value: first.written})
	}
	return start{}, r.ask(r.firstDateQuestion(g))
}

// inLateDecember knows the days with which a year's first week may start.
func inLateDecember(d day.Date) bool { return d >= day.New(2000, time.December, 25) }

// narrowed returns a day's readings as the person would check them: in their year, and only the one that they gave.
func (r *reading) narrowed(d gridDay, s start, first bool) readings {
	for order, date := range d.dates {
		switch {
		case d.form == fullDate || date == noDate:
		case first && s.said && date != inYear(s.near, 2000):
			d.dates[order] = noDate
		default:
			d.dates[order] = nearest(date, s.near)
		}
	}
	return d.dates
}

func inYear(d day.Date, year int) day.Date {
	_, month, dayOfMonth := d.Time().Date()
	return day.New(year, month, dayOfMonth)
}

// nearest returns d's day of the year, in the year that puts it nearest to another date.
func nearest(d, to day.Date) day.Date {
	distance := func(a day.Date) day.Date { return max(a-to, to-a) }
	return slices.MinFunc([]day.Date{inYear(d, to.Year()), inYear(d, to.Year()+1), inYear(d, to.Year()-1)},
		func(a, b day.Date) int { return cmp.Compare(distance(a), distance(b)) })
}

// tooFar is a date without a year that is so far from the one before that it could be in either of two.
const tooFar = noDate + 1

const longestMonth = 31

// dayCount completes each day from the one before it.
type dayCount struct {
	previous day.Date
	month    day.Date // the date of day 1
	last     gridDay
	monthly  bool // The numbers run to the longestMonth, as a template's do.
}

func (c *dayCount) next(d gridDay, order int, first, said bool) (date day.Date) {
	switch d.form {
	case fullDate:
		date = d.dates[order]
	case shortDate:
		date = nearest(d.dates[order], c.previous)
		if !first && max(date-c.previous, c.previous-date) > 5*longestMonth {
			return tooFar
		}
		if date.Time().Day() != d.dates[order].Time().Day() { // 29 February
			return noDate
		}
	default:
		c.turn(d, first, said)
		c.last, date = d, c.month+day.Date(d.number-1)
		if (d.caption.month != 0 || c.monthly) && c.month == c.month.Month(0) && date >= c.month.Month(1) && d.number <= longestMonth {
			return noDate
		}
	}
	c.previous = date
	return date
}

// turn goes on to another month where the titles name one, or the numbers start again.
func (c *dayCount) turn(d gridDay, first, said bool) {
	switch named := day.New(cmp.Or(d.caption.year, 2000), time.Month(d.caption.month), 1); {
	case first:
	case d.caption != c.last.caption && d.caption.month != 0 && d.caption.year != 0 && !said:
		c.month = named
	case d.caption.month != c.last.caption.month:
		c.month = nearest(named, c.month)
	case d.number < c.last.number:
		c.month = c.month.Month(1)
	}
}
