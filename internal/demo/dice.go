package demo

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
)

// dice is a repeatable source of chance.
type dice struct{ *rand.Rand }

// newDice gives each purpose its own sequence, so that a new step leaves the others' rows as they were.
func newDice(purpose string) dice {
	seed := fnv.New64a()
	_, _ = seed.Write([]byte(purpose))
	return dice{rand.New(rand.NewPCG(seed.Sum64(), 0))}
}

func (d dice) chance(p float64) bool { return d.Float64() < p }

// heavy returns a log-normal weight: mostly near 1, and the larger the spread, the further a few stand out.
func (d dice) heavy(spread float64) float64 { return math.Exp(spread * d.NormFloat64()) }

// early returns a place below n, the first ones most often.
func (d dice) early(n int) int { return min(d.IntN(n), d.IntN(n)) }

func pick[T any](d dice, from []T) T { return from[d.IntN(len(from))] }

// share divides total in proportion to the weights. What a share would have above most goes to the
// others; if none has room, the shares add up to less.
func share(total int, weights []float64, most int) []int {
	shares := make([]int, len(weights))
	scaleTo := func(scale float64) (sum int) {
		for i, weight := range weights {
			shares[i] = int(min(weight*scale+0.5, float64(most)))
			sum += shares[i]
		}
		return sum
	}
	low, high := 0.0, 1e6
	for range 50 {
		if middle := (low + high) / 2; scaleTo(middle) > total {
			high = middle
		} else {
			low = middle
		}
	}
	scaleTo(low)
	return shares
}

// crowd draws people, the more sociable ones more often.
type crowd struct {
	dice    dice
	upTo    []float64 // running total of the weights
	drawnIn []int     // the last round in which each person was drawn
	round   int
}

func newCrowd(d dice, people []person) *crowd {
	c := &crowd{dice: d, drawnIn: make([]int, len(people))}
	total := 0.0
	for _, who := range people {
		total += who.sociable
		c.upTo = append(c.upTo, total)
	}
	return c
}

// draw returns the places of n different people, none of them except. There must be that many.
func (c *crowd) draw(n, except int) []int {
	c.round++
	c.drawnIn[except] = c.round
	drawn := make([]int, n)
	for i := range drawn {
		who, _ := slices.BinarySearch(c.upTo, c.dice.Float64()*c.upTo[len(c.upTo)-1])
		for c.drawnIn[who] == c.round {
			who = (who + 1) % len(c.upTo)
		}
		drawn[i], c.drawnIn[who] = who, c.round
	}
	return drawn
}
