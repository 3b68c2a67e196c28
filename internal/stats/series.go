package stats

import (
	"slices"

	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/progress"
)

// series is a hobby's records, oldest first, with a place in each list for each.
type series struct {
	days             day.List
	minutes, amounts []int32
}

func (s series) sum(days day.Range) Sum {
	return s.sumOf(days, s.days.Before(days.First), s.days.Before(days.Last+1))
}

func (s series) sumOf(days day.Range, from, to int) Sum {
	sum := Sum{Range: days, Days: to - from}
	for i := from; i < to; i++ {
		sum.Minutes, sum.Amount = sum.Minutes+int(s.minutes[i]), sum.Amount+amount.Amount(s.amounts[i])
	}
	return sum
}

// periods goes back from the focus. It has no year from before the history, as that would be a chart of nothing.
func (s series) periods(f Focus, whole day.Range, weeks day.Weeks) (sums []Sum) {
	for d := f.Until; len(sums) < Bars && (f.By != day.Year || d >= whole.First); d = sums[len(sums)-1].First - 1 {
		sums = append(sums, s.sum(f.By.Of(d, weeks)))
	}
	slices.Reverse(sums)
	return sums
}

// Bests is a hobby's personal bests.
type Bests struct {
	Streaks          progress.Best
	Day, Week, Month Best
}

// Best is the periods of one length that had the most of each figure. Of equals, the first holds it.
type Best struct{ Days, Minutes, Amount Sum }

func (b *Best) consider(sum Sum) {
	if sum.Days > b.Days.Days {
		b.Days = sum
	}
	if sum.Minutes > b.Minutes.Minutes {
		b.Minutes = sum
	}
	if sum.Amount > b.Amount.Amount {
		b.Amount = sum
	}
}

func (s series) bests(weeks day.Weeks) Bests {
	return Bests{Day: s.best(day.Day, weeks), Week: s.best(day.Week, weeks), Month: s.best(day.Month, weeks)}
}

func (s series) best(span day.Span, weeks day.Weeks) (best Best) {
	for from, to := 0, 0; from < len(s.days); from = to {
		period := span.Of(s.days[from], weeks)
		for to < len(s.days) && s.days[to] <= period.Last {
			to++
		}
		best.consider(s.sumOf(period, from, to))
	}
	return best
}
