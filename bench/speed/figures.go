package main

import (
	"slices"
	"time"
)

// figures is the medians of a row's rounds at one size.
type figures struct {
	rate, yardstick, ratio float64
	p99, sql, trips        float64 // p99 is in milliseconds
}

func summarise(rounds []outcome) figures {
	of := func(figure func(outcome) float64) float64 {
		var values []float64
		for _, o := range rounds {
			values = append(values, figure(o))
		}
		return median(values)
	}
	return figures{
		rate:      of(func(o outcome) float64 { return o.subject.rate }),
		yardstick: of(func(o outcome) float64 { return o.yardstick.rate }),
		ratio:     of(func(o outcome) float64 { return o.subject.rate / o.yardstick.rate }),
		p99:       of(func(o outcome) float64 { return o.subject.p99.Seconds() * 1000 }),
		sql:       of(func(o outcome) float64 { return o.subject.sql }),
		trips:     of(func(o outcome) float64 { return o.subject.trips }),
	}
}

// spread returns the lowest and the highest ratio of any round.
func spread(rounds []outcome) (lowest, highest float64) {
	var ratios []float64
	for _, o := range rounds {
		ratios = append(ratios, o.subject.rate/o.yardstick.rate)
	}
	return slices.Min(ratios), slices.Max(ratios)
}

// scaling is the median, over the rounds, of the rate at the larger size to that at the smaller.
func scaling(smaller, larger []outcome) float64 {
	var ratios []float64
	for i := range larger {
		ratios = append(ratios, larger[i].subject.rate/smaller[i].subject.rate)
	}
	return median(ratios)
}

// misses names the targets that a row falls short of. kept is its scaling, or 0 at the smaller size.
func (r row) misses(f figures, kept float64) (missed []string) {
	if f.ratio < r.reach {
		missed = append(missed, "ratio")
	}
	if r.underSQL > 0 && f.sql >= r.underSQL {
		missed = append(missed, "SQL")
	}
	if r.scales() && kept > 0 && kept < scaleReach {
		missed = append(missed, "size")
	}
	return missed
}

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func p99(took []time.Duration) time.Duration {
	slices.Sort(took)
	return took[(len(took)*99+99)/100-1]
}
