package main

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestARatioIsTakenWithinEachRound(t *testing.T) {
	round := func(subject, yardstick float64) outcome {
		return outcome{result{rate: subject}, result{rate: yardstick}}
	}
	f := summarise([]outcome{round(10, 100), round(20, 40), round(30, 120)})
	require.Equal(t, figures{rate: 20, yardstick: 100, ratio: 0.25}, f)
	lowest, highest := spread([]outcome{round(10, 100), round(20, 40), round(30, 120)})
	require.Equal(t, []float64{0.1, 0.5}, []float64{lowest, highest})
	require.InDelta(t, 2.5, median([]float64{9, 2, 1, 3}), 0)
}

func TestP99LeavesOutTheSlowestHundredth(t *testing.T) {
	var took []time.Duration
	for d := time.Duration(200); d > 0; d-- {
		took = append(took, d)
	}
	require.EqualValues(t, 198, p99(took))
	require.EqualValues(t, 7, p99([]time.Duration{7}))
}

func TestARowHoldsOnlyIfEveryTargetDoes(t *testing.T) {
	r := row{reach: 0.2, underSQL: 0.05}
	require.Empty(t, r.misses(figures{ratio: 0.2, sql: 0.049}, 0.85))
	require.Empty(t, r.misses(figures{ratio: 0.2}, 0))
	require.Equal(t, []string{"ratio", "SQL", "size"}, r.misses(figures{ratio: 0.19, sql: 0.05}, 0.84))
}

func TestAMixKeepsItsSharesAndSpreadsThem(t *testing.T) {
	of := func(path string) func() call { return func() call { return call{path: path} } }
	mix := mixOf(share{90, of("read")}, share{10, of("write")})
	for tens := range 20 {
		writes := 0
		for n := range 10 {
			if mix(10*tens+n).path == "write" {
				writes++
			}
		}
		require.Equal(t, 1, writes)
	}
}

func TestAWrongAnswerIsRefused(t *testing.T) {
	q := call{status: http.StatusOK, marks: []mark{{"card", 2}}, lacks: "next"}
	require.NoError(t, q.check(http.StatusOK, answer{body: []byte("card card")}))
	require.Error(t, q.check(http.StatusServiceUnavailable, answer{body: []byte("card card")}))
	require.Error(t, q.check(http.StatusOK, answer{body: []byte("card")}))
	require.Error(t, q.check(http.StatusOK, answer{body: []byte("card card next")}))
	require.Error(t, reactionTo(1, "").check(http.StatusSeeOther, answer{header: http.Header{"Location": {"/login"}}}))
}
