package progress

import (
	"math"

	"pastime/internal/hobby"
)

const (
	halfLife  = 13 // days, for a daily hobby
	fortnight = 14
)

// Strength is between 0 and 1, and forgives a missed day: each day it moves a little toward how well
// the target was kept. A day off never lowers it, and neither does today until it is recorded.
func (h History) Strength() (strength float64) {
	if len(h.Days) == 0 {
		return 0
	}
	var memory [hobby.Daily + 1]float64 // by target: how much of yesterday's strength a day keeps
	for n := range memory {
		memory[n] = math.Pow(0.5, math.Sqrt(float64(n)/hobby.Daily)/halfLife)
	}
	for d, end := h.Days[0], h.end(); d <= end; d++ {
		if (h.off(d) || d >= h.Today) && !h.Recorded(d) {
			continue
		}
		target := h.Hobby.TargetOn(d)
		kept := float64(h.count(d, d))
		if target < hobby.Daily {
			kept = min(1, float64(h.count(d-fortnight+1, d))/float64(2*target))
		}
		if h.off(d) {
			kept = max(kept, strength)
		}
		strength = strength*memory[target] + kept*(1-memory[target])
	}
	return strength
}
