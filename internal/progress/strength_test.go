package progress_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/progress"
)

func TestStrengthFollowsItsFormula(t *testing.T) {
	t.Parallel()
	daily, thrice := math.Pow(0.5, 1.0/13), math.Pow(0.5, math.Sqrt(3.0/7)/13)
	for name, c := range map[string]struct {
		perWeek int
		days    []day.Date
		pauses  []day.Range
		today   day.Date
		want    float64
	}{
		"no records":               {7, nil, nil, 5, 0},
		"two days running":         {7, []day.Date{1, 2}, nil, 2, 0.101149},
		"thirteen days running":    {7, []day.Date{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13}, nil, 13, 0.5},
		"today is not yet missed":  {7, []day.Date{1, 2}, nil, 3, 0.101149},
		"a missed day is forgiven": {7, []day.Date{1, 2}, nil, 4, 0.101149 * daily},
		"a pause changes nothing":  {7, []day.Date{1, 9}, []day.Range{{First: 2, Last: 8}}, 9, 0.101149},
		"a paused record counts":   {7, []day.Date{1, 5}, []day.Range{{First: 2, Last: 8}}, 8, 0.101149},
		"three a week":             {3, []day.Date{1, 2}, nil, 2, (1-thrice)/6*thrice + (1-thrice)*2/6},
	} {
		h := hobby.Hobby{Targets: []hobby.Target{{Rhythm: hobby.Rhythm{PerWeek: c.perWeek}}}, Pauses: c.pauses}
		history := progress.History{Hobby: h, Days: c.days, Today: c.today}
		assert.InDelta(t, c.want, history.Strength(), 1e-6, name)
	}
}
