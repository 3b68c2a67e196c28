package history_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"pastime/internal/archive/history"
	"pastime/internal/platform/day"
)

// month returns the numbers from 1 to n, each after a comma.
func month(n int) (cells string) {
	for i := range n {
		cells += fmt.Sprint(",", i+1)
	}
	return cells
}

func TestASheetOnItsSideGivesAHobbyForEachRow(t *testing.T) {
	const both = "Chess 03-01 03-03; Yoga 03-02 03-03"
	for name, c := range map[string]struct{ file, want string }{
		"plain":          {"Habit,2026-03-01,2026-03-02,2026-03-03\nChess,1,0,1\nYoga,,yes,yes\n", both},
		"one day":        {"Habit,2026-03-01\nChess,yes\nYoga,no\n", "Chess 03-01; Yoga"},
		"empty corner":   {",2026-03-01,2026-03-02,2026-03-03\n,Sun,Mon,Tue\nChess,✓,,✓\nYoga,,✓,✓\n", both},
		"goals, totals":  {"Area,Habit,Goal,2026-03-01,2026-03-02,2026-03-03,Total,%\nMind,Chess,20,1,0,1,2,67%\nBody,Yoga,12,0,1,1,2,67%\n,Total,,1,1,2,4,\n,Mood,,3,4,5,,\n", both},
		"sections":       {"Habit,2026-03-01,2026-03-02,2026-03-03\nMORNING,,,\nChess,1,,1\nEVENING,,,\nYoga,,1,1\n", both},
		"amounts":        {"취미,2026. 3. 1,2026. 3. 2\n달리기(km),5,3.5\n기타(분),,30\n메모,비,\n", "달리기 03-01=5km 03-02=3.5km; 기타 03-02+30m"},
		"a month's grid": {"March 2026\nHabit" + month(31) + ",Total\nChess,TRUE,FALSE,TRUE\nYoga,FALSE,TRUE,TRUE\n", both},
		"months below each other": {
			"December 2025" + month(31) + "\nChess,1\nYoga,,1\n\nJanuary" + month(31) + "\nYoga,1\nChess,,,1\n", "Chess 2025-12-01 01-03; Yoga 2025-12-02 01-01",
		},
		"months beside each other": {
			"2026,February" + strings.Repeat(",", 28) + "March\nHabit" + month(28) + month(31) + "\nChess,1" + strings.Repeat(",", 28) + "1\n", "Chess 02-01 03-01",
		},
	} {
		t.Run(name, func(t *testing.T) {
			result := read(t, c.file)
			assert.Equal(t, history.Sideways, result.Format)
			assert.Equal(t, c.want, summary(result))
		})
	}
}

func TestADayThatItsMonthLacksIsListed(t *testing.T) {
	result := read(t, "February 2026\nHabit"+month(31)+"\nChess,1"+strings.Repeat(",", 30)+"1\n")
	assert.Equal(t, "Chess 02-01", summary(result))
	assert.Contains(t, leftOut(result), "no_such_day Chess×1")

	february := saying(t, "first_date", "2026-02-01")
	assert.Equal(t, "Chess 02-01", summary(answered(t, "Habit"+month(31)+"\nChess,1"+strings.Repeat(",", 29)+"1\n", february)))
	assert.Equal(t, "Chess 02-01 03-02", summary(answered(t, "Habit"+month(30)+"\nChess,1"+strings.Repeat(",", 29)+"1\n", february)), "a 30-day challenge")
}

func TestYearsOfDaysFitSideways(t *testing.T) {
	const length = 10 * 365
	var header strings.Builder
	for i := range length {
		fmt.Fprint(&header, ",", day.New(2015, 1, 1)+day.Date(i))
	}
	assert.Len(t, days(read(t, "Habit"+header.String()+"\nChess"+strings.Repeat(",1", length))), length)
}
