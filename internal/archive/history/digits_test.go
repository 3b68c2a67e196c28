package history_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// inDigits writes the digits of a text in the script whose zero is given.
func inDigits(zero rune, s string) string {
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return zero + r - '0'
		}
		return r
	}, s)
}

func TestDigitsOfEveryScriptReadAlike(t *testing.T) {
	const plain = "date,hobby,minutes\n2026-03-14T23:30:00.000+05:30,Run,1089 min\n25/7/2025,Run,\n46085,Run,\n"
	const habits, checkmarks = "Position,Name,NumRepetitions,Interval\n019,Run,3,7\n", "2026-03-14,2\n2026-03-15,5600\n2026-03-16,-1\n"
	const bull = "HabitName,CalendarDate,Value\nRun,2026-03-14,4.5\nRun,2026-03-15,0\n"
	for _, zero := range "۰٠०০０๐၀߀𞥐𝟘" {
		in := func(s string) string { return inDigits(zero, s) }
		assert.Equal(t, read(t, plain).Hobbies, read(t, in(plain)).Hobbies, string(zero))
		assert.Equal(t, read(t, bull), read(t, in(bull)), string(zero))
		want := read(t, zipped(t, "Habits.csv", habits, "019 Run/Checkmarks.csv", checkmarks)).Hobbies
		for _, folder := range []string{"019", in("019")} {
			got := read(t, zipped(t, "Habits.csv", in(habits), folder+" Run/Checkmarks.csv", in(checkmarks)))
			assert.Equal(t, want, got.Hobbies, string(zero))
		}
	}
}

func TestArabicSignsAndDirectionMarksAreRead(t *testing.T) {
	result := read(t, "date,hobby,minutes\n١٤\u200f/٣\u200f/٢٠٢٦، ١:٠٥ م,Run,\u061c١٬٢٠٠\n")
	assert.Equal(t, []string{"Run 2026-03-14||1200|"}, days(result))
}

func TestDatesOfAnotherCalendarAreRefused(t *testing.T) {
	for _, date := range []string{"۱۴۰۴/۱۲/۲۳", "٢٥/٩/١٤٤٧", "๑๔/๓/๒๕๖๙"} {
		assert.Equal(t, "history.other_calendar", refused(t, dated(date)).ID, date)
	}
}
