package history_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/text/encoding/unicode"

	"pastime/internal/archive/history"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
)

const (
	habitKit = `{"habits": [
		{"id": "a", "name": "Water", "description": "Eight glasses", "archived": false, "isInverse": false, "color": "blue"},
		{"id": "b", "name": "Chess", "description": null, "archived": true}],
	"completions": [
		{"habitId": "a", "date": "2026-03-13T15:00:00.000Z", "timezoneOffsetInMinutes": 540, "amountOfCompletions": 8, "note": "hot"},
		{"habitId": "a", "date": "2026-03-15T07:00:00.000Z", "timezoneOffsetInMinutes": -420, "amountOfCompletions": 1, "note": null},
		{"habitId": "a", "date": "2026-03-16T07:00:00.000Z", "timezoneOffsetInMinutes": -420, "amountOfCompletions": 0, "note": "forgot"},
		{"habitId": "b", "date": "2026-03-14T02:00:00.000Z", "timezoneOffsetInMinutes": -300, "amountOfCompletions": 1},
		{"habitId": "gone", "date": "2026-03-14T00:00:00.000Z", "timezoneOffsetInMinutes": 0, "amountOfCompletions": 1}],
	"intervals": [
		{"habitId": "a", "type": "day", "startDate": "2026-01-01T00:00:00.000Z", "requiredNumberOfCompletionsPerDay": 8},
		{"habitId": "b", "type": "week", "startDate": "2026-03-02T05:00:00.000Z", "requiredNumberOfCompletions": 3},
		{"habitId": "b", "type": "none", "startDate": "2026-01-01T05:00:00.000Z", "requiredNumberOfCompletions": null}]}`
	beaver = `{"user_email": "someone@example.com", "habits": [
		{"name": "Chess", "period": {"target_count": 4, "period_count": 2, "period_type": "W"}, "records": [
			{"day": "2026-03-02", "done": true, "text": "won\r\ntwice"}, {"day": "2026-03-01", "done": true}, {"day": "2026-03-03", "done": false, "text": "ill"}, {"day": "2026-03-04"}]},
		{"name": "Hike", "status": "archive", "period": {"target_count": 24, "period_count": 1, "period_type": "Y"}, "records": [{"day": "2026-03-01", "done": true}]},
		{"name": "Mistake", "status": "soft_delete", "records": [{"day": "2026-03-01", "done": true}]}]}`
	habo = `[
		{"title": "Chess", "archived": 1, "habitType": 0, "unit": "", "targetValue": 100, "cue": "After tea", "events": {
			"2026-03-01 12:00:00.000Z": ["DayType.check", "won"], "2026-03-02 12:00:00.000Z": ["DayType.skip", ""],
			"2026-03-03 12:00:00.000Z": ["DayType.fail", "lazy"], "2026-03-04 12:00:00.000Z": ["DayType.clear", ""]}},
		{"title": "Read", "archived": false, "habitType": 1, "unit": "pages", "targetValue": 20.0, "events": {
			"2026-03-01 12:00:00.000Z": ["DayType.progress", "", 12.5], "2026-03-02 12:00:00.000Z": ["DayType.check", ""],
			"2026-03-03 12:00:00.000Z": ["DayType.progress", "", 0]}},
		{"title": "Mistake", "deleted_at": "2026-03-05T10:00:00Z", "events": {"2026-03-01 12:00:00.000Z": ["DayType.check", ""]}}]`
)

func TestHabitKitsDaysAreThoseOnThePhonesClock(t *testing.T) {
	result := answered(t, habitKit, in(t, "Pacific/Honolulu", 4))
	assert.Equal(t, history.HabitKit, result.Format)
	assert.Equal(t, []string{"Water 2026-03-14|hot|0||8", "Water 2026-03-15||0||1", "Chess 2026-03-13||0|"}, days(result))
	assert.Equal(t, []string{"field color×1", "note Water×1", "orphans ×1", "weekly_aim Water×1"}, leftOut(result))

	water, chess := result.Hobbies[0], result.Hobbies[1]
	assert.Equal(t, "Eight glasses", water.Purpose)
	assert.Equal(t, "56", water.WeeklyAmount.String())
	assert.True(t, chess.Archived)
	assert.Equal(t, []hobby.Target{{Rhythm: hobby.EveryDay}, {Since: day.New(2026, 3, 2), Rhythm: hobby.Rhythm{PerWeek: 3}}}, chess.Targets)
}

func TestTheMarksOfAHabitToQuitAreAskedAbout(t *testing.T) {
	file := strings.Replace(habitKit, `"isInverse": false`, `"isInverse": true`, 1)
	assert.Equal(t, []string{"done", "missed"}, offered(asked(t, file)))
	assert.Equal(t, days(read(t, habitKit)), days(answered(t, file, saying(t, "inverse", "done"))))
	assert.Equal(t, "Water; Chess 03-13", summary(answered(t, file, saying(t, "inverse", "missed"))))
}

func TestBeaverKeepsTickedDaysAndArchivedHabits(t *testing.T) {
	result := read(t, beaver)
	assert.Equal(t, history.Beaver, result.Format)
	assert.Equal(t, []string{"Chess 2026-03-01||0|", "Chess 2026-03-02|won\ntwice|0|", "Hike 2026-03-01||0|"}, days(result))
	assert.Equal(t, []string{"note Chess×1", "frequency_monthly Hike×1", "deleted Mistake×1"}, leftOut(result))
	assert.Equal(t, hobby.Rhythm{PerWeek: 2}, rhythm(result.Hobbies[0]))
	assert.Equal(t, hobby.Rhythm{PerMonth: 2}, rhythm(result.Hobbies[1]))
	assert.True(t, result.Hobbies[1].Archived)
}

func TestHaboKeepsAmountsAndSkippedDaysInBothItsLayouts(t *testing.T) {
	for _, file := range []string{habo, `{"version": 3, "habits": ` + habo + `}`} {
		result := read(t, file)
		assert.Equal(t, history.Habo, result.Format)
		assert.Equal(t, []string{"Chess 2026-03-01|won|0|", "Read 2026-03-01||0||12.5pages", "Read 2026-03-02||0||20pages"}, days(result))
		assert.Equal(t, []string{"field cue×1", "skipped Chess×1", "note Chess×1", "weekly_aim Read×1", "deleted Mistake×1"}, leftOut(result))
		assert.Equal(t, []day.Range{{First: day.New(2026, 3, 2), Last: day.New(2026, 3, 2)}}, result.Hobbies[0].Pauses)
		assert.True(t, result.Hobbies[0].Archived)
	}
}

func TestJSONAsPeopleSaveItReadsLikeTheAppsOwn(t *testing.T) {
	for _, file := range []string{habitKit, beaver, habo} {
		for _, saved := range []string{
			"\uFEFF\n" + file, strings.NewReplacer("T15", " 15", "000Z", "000+0000", "540", "540.0").Replace(file),
			strings.ReplaceAll(file, "\n", "\r\n"), zipped(t, "backup.json", file, "readme.txt", "x"),
			encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), file),
		} {
			assert.Equal(t, read(t, file).Hobbies, read(t, saved).Hobbies)
		}
	}
}

func TestJSONThatCannotBeReadSaysWhy(t *testing.T) {
	for file, id := range map[string]string{
		beaver[:len(beaver)-20]:                                 "not_json",
		strings.Replace(beaver, `"Hike"`, `["Hike"]`, 1):        "not_json",
		strings.Replace(beaver, "2026-03-04", "yesterday", 1):   "bad_json_date",
		strings.Replace(habo, "DayType.fail", "DayType.odd", 1): "bad_event",
		`{"habits": []}`: "no_hobbies",
		`{"tasks": [1]}`: "unknown_json",
		`{"habits": [{"name": "Gone", "status": "soft_delete", "records": []}]}`: "only_deleted",
		`{"habits": [` + strings.Repeat("0,", history.MaxItems) + `0]}`:          "too_many_rows",
		`{"habits": ` + strings.Repeat("[", 100_000):                             "not_json",
	} {
		assert.Equal(t, "history."+id, refused(t, file).ID, id)
	}
}

func TestAFrequencyBecomesTheNearestRhythm(t *testing.T) {
	for frequency, want := range map[string]hobby.Rhythm{
		"1,1": {PerWeek: 7}, "3,7": {PerWeek: 3}, "1,2": {PerWeek: 4}, "1,3": {PerWeek: 2}, "9,7": {PerWeek: 7}, "8,28": {PerWeek: 2},
		"1,14": {PerMonth: 2}, "10,30": {PerMonth: 10}, "1,31": {PerMonth: 1}, "1,365": {PerMonth: 1},
	} {
		result := read(t, zipped(t, "Habits.csv", strings.Replace(oldLoop, "3,7", frequency, 1), "001/Checkmarks.csv", numbered))
		assert.Equal(t, want, rhythm(result.Hobbies[0]), frequency)
	}
}
