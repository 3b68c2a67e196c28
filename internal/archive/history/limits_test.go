package history_test

import (
	"archive/zip"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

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

func TestASheetCannotMultiplyPastTheLimits(t *testing.T) {
	titles := strings.ReplaceAll(activities(hobby.MaxInAll), "|", ",")
	rows := func(n int, cells string) string {
		return sheet("Date,"+titles+",Notes", slices.Repeat([]string{"@" + cells}, n)...)
	}
	for id, file := range map[string]string{
		"too_many_cells": rows(history.MaxCells/hobby.MaxInAll+1, ",yes"),
		"too_many_unlike_cells": "Date," + titles + repeated(history.MaxUnlikeCells/hobby.MaxInAll+1, func(i int) string {
			return "\n" + nth(i).String() + repeated(hobby.MaxInAll, func(h int) string { return fmt.Sprint(",", i*hobby.MaxInAll+h) })
		}),
		"too_much_text":    rows(50, strings.Repeat(",yes", hobby.MaxInAll)+","+strings.Repeat("x", 9000)),
		"too_many_hobbies": sheet("Date,"+titles+",One more", "@"+strings.Repeat(",yes", hobby.MaxInAll+1)),
	} {
		assert.Equal(t, "history."+id, refused(t, file).ID)
	}
}
