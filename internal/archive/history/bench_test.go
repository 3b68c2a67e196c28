package history_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"pastime/internal/archive/history"
	"pastime/internal/platform/day"
)

const benchHobbies = 10

// layouts write so many days, on each of which every hobby was done.
var layouts = map[string]func(b *testing.B, days int) string{
	"long":      rowsOf("date,hobby,note,minutes,activity", "%s,Hobby %d,\"A good session, number %d\",30,Scales", "02/01/2006"),
	"habitbull": rowsOf("HabitName,CalendarDate,Value,CommentText", "Hobby %[2]d,%[1]s,12,Session %[3]d", time.DateOnly),
	"daylio":    rowsOf("full_date,activities,note", "%s,Hobby %d,Session <b>%d</b>", time.DateOnly),
	"strava":    rowsOf(stravaHeader, "%[3]d,\"%[1]s\",Morning,Sport %[2]d,,2000,5.01,171,,2000.0,1810.0,5012.4,4.1", "Jan 2, 2006, 3:04:05 PM"),
	"wide": func(_ *testing.B, days int) string {
		return "Date,A,B,C,D,E,F,G,K,I,J,Notes" + repeated(days, func(i int) string {
			return fmt.Sprint("\n", nth(i), strings.Repeat(",yes,4.5", benchHobbies/2), ",Day ", i)
		})
	},
	"sideways": func(_ *testing.B, days int) string {
		return "Habit" + repeated(days, func(i int) string { return "," + nth(i).String() }) +
			repeated(benchHobbies, func(h int) string { return fmt.Sprint("\nHobby ", h, strings.Repeat(",1", days)) })
	},
	"xlsx": func(b *testing.B, days int) string {
		b.Helper()
		rows := [][]any{{"Date", "A", "B", "C", "D", "E", "F", "G", "K", "I", "J", "Notes"}}
		for i := range days {
			rows = append(rows, slices.Concat([]any{nth(i).Time()}, slices.Repeat([]any{true, 4.5}, benchHobbies/2), []any{fmt.Sprint("Day ", i)}))
		}
		return book(b, func(f *excelize.File) { put(b, f, "Sheet1", rows...) })
	},
	"beaver": habitsOf(`{"name":"Hobby %d","records":[%s]}`, `{"day":"%s","done":true,"text":"Good"}`),
	"habo":   habitsOf(`{"title":"Hobby %d","events":{%s}}`, `"%s 12:00:00.000Z":["DayType.check","Good"]`),
	"habitkit": func(_ *testing.B, days int) string {
		habits := repeated(benchHobbies, func(h int) string { return fmt.Sprintf(`,{"id":"%d","name":"Hobby %[1]d"}`, h) })
		completions := repeated(days*benchHobbies, func(i int) string {
			return fmt.Sprintf(`,{"habitId":"%d","date":"%sT15:00:00.000Z","timezoneOffsetInMinutes":540}`, i%benchHobbies, nth(i/benchHobbies))
		})
		return `{"habits":[` + habits[1:] + `],"completions":[` + completions[1:] + `]}`
	},
}

func nth(i int) day.Date { return day.New(1990, 1, 1) + day.Date(i) }

func repeated(n int, piece func(i int) string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(piece(i))
	}
	return all.String()
}

func rowsOf(header, row, layout string) func(*testing.B, int) string {
	return func(_ *testing.B, days int) string {
		return header + repeated(days*benchHobbies, func(i int) string {
			return "\n" + fmt.Sprintf(row, nth(i/benchHobbies).Time().Format(layout), i%benchHobbies, i)
		})
	}
}

func habitsOf(habit, entry string) func(*testing.B, int) string {
	return func(_ *testing.B, days int) string {
		entries := repeated(days, func(i int) string { return "," + fmt.Sprintf(entry, nth(i)) })
		return `{"habits":[` + repeated(benchHobbies, func(h int) string { return "," + fmt.Sprintf(habit, h, entries[1:]) })[1:] + `]}`
	}
}

// BenchmarkRead shows that time and memory grow with the days. B/op counts every allocation, so it bounds the peak.
func BenchmarkRead(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(layouts)) {
		for _, days := range []int{1_000, 10_000} {
			b.Run(fmt.Sprintf("%s/%d", name, days*benchHobbies), func(b *testing.B) {
				file := layouts[name](b, days)
				b.ReportAllocs()
				for b.Loop() {
					result, err := try(file, history.Answers{})
					require.NoError(b, err)
					require.Len(b, result.Hobbies, benchHobbies)
					require.Len(b, result.Hobbies[0].Days, days)
				}
			})
		}
	}
}
