package history_test

import (
	"archive/zip"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/archive/history"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
)

func TestAFileTooLargeIsRefusedFromItsSizeAlone(t *testing.T) {
	for start, limit := range map[string]int64{clean: history.MaxTableBytes, zipped(t, "pastime.json", "{}"): history.MaxArchiveBytes} {
		_, err := history.Read("big", strings.NewReader(start), limit+1, history.Answers{})
		assert.True(t, fault.Is(err, fault.TooLarge))
		assert.EqualValues(t, limit>>20, faultIn(t, err).Limit)
	}
}

func TestAZipTooLargeIsRefusedBeforeItIsUnpacked(t *testing.T) {
	pair := func(name string, size uint64) string {
		return declared(t, "x", zip.FileHeader{Name: "other", UncompressedSize64: 1}, zip.FileHeader{Name: name, UncompressedSize64: size})
	}
	assert.Equal(t, 50, refused(t, pair("Habits.csv", history.MaxTableBytes)).Limit)
	assert.Equal(t, 2048, refused(t, pair("pastime.json", history.MaxArchiveBytes)).Limit)
	assert.Equal(t, 2048, refused(t, pair("pastime.json", math.MaxUint64)).Limit)
	assert.NotNil(t, read(t, pair("pastime.json", history.MaxArchiveBytes-1)).Archive)
}

func TestAZipsListOfEntriesIsBounded(t *testing.T) {
	headers := make([]zip.FileHeader, 600)
	for i := range headers {
		headers[i] = zip.FileHeader{Name: fmt.Sprint(i), Comment: strings.Repeat("x", 60_000)}
	}
	assert.Equal(t, "history.zip_too_many", refused(t, declared(t, "", headers...)).ID)
}

func TestRowsAreLimited(t *testing.T) {
	full := "date,hobby\n" + strings.Repeat("2026-03-01,Run\n", history.MaxRows)
	assert.Len(t, days(read(t, full)), 1)
	f := refused(t, full+"2026-03-02,Run\n")
	assert.Equal(t, "history.too_many_rows", f.ID)
	assert.Equal(t, history.MaxRows+2, f.Line)
}

func activities(n int) string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprint("hobby ", i)
	}
	return strings.Join(names, "|")
}

func TestADiaryCannotMultiplyPastTheLimits(t *testing.T) {
	const header = "full_date,activities,note\n"
	assert.Equal(t, "history.too_many_hobbies", refused(t, header+"2026-03-01,"+activities(hobby.MaxInAll+1)).ID)

	diary := func(length int, note string) string {
		var file strings.Builder
		all := activities(hobby.MaxInAll)
		for i := range length {
			fmt.Fprintf(&file, "%s,%s,%s\n", day.Date(i), all, note)
		}
		return header + file.String()
	}
	assert.Equal(t, "history.too_many_rows", refused(t, diary(history.MaxRows/hobby.MaxInAll+1, "")).ID)
	assert.Equal(t, "history.too_much_text", refused(t, diary(50, strings.Repeat("x", 9000))).ID)
}

// BenchmarkRead shows that time and memory grow with the rows. B/op counts every allocation, so it bounds the peak.
func BenchmarkRead(b *testing.B) {
	for _, format := range []struct{ name, header, row, layout string }{
		{"plain", "date,hobby,note,minutes,activity", "%s,Hobby %d,\"A good session, number %d\",30,Scales", "2006-01-02"},
		{"local dates", "date,hobby,note", "%s,Hobby %d,A good session number %d", "02/01/2006"},
		{"habitbull", "HabitName,CalendarDate,Value,CommentText", "Hobby %[2]d,%[1]s,12,Session %[3]d", "2006-01-02"},
		{"daylio", "full_date,activities,note", "%s,Hobby %d,Session <b>%d</b>", "2006-01-02"},
	} {
		for _, rows := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", format.name, rows), func(b *testing.B) {
				const hobbies = 20
				var file strings.Builder
				fmt.Fprintln(&file, format.header)
				for i := range rows {
					date := day.New(2026, 1, 1) - day.Date(i/hobbies)
					fmt.Fprintf(&file, format.row+"\n", date.Time().Format(format.layout), i%hobbies, i)
				}
				b.ReportAllocs()
				for b.Loop() {
					result, err := try(file.String(), history.Answers{})
					require.NoError(b, err)
					require.Len(b, result.Hobbies[0].Days, rows/hobbies)
				}
			})
		}
	}
}
