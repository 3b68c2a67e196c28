package history_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"pastime/internal/archive/history"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
)

const (
	oldLoop    = "Position,Name,Description,NumRepetitions,Interval,Color\n001,뜨개질,A scarf,3,7,\n"
	middleLoop = "Position,Name,Question,Description,NumRepetitions,Interval,Color\n001,뜨개질,,A scarf,3,7,\n"
	newLoop    = "Position,Name,Type,Question,Description,FrequencyNumerator,FrequencyDenominator,Color,Unit,Target Type,Target Value,Archived?\n"
	numbered   = "2024-05-08,2\n2024-05-07,3\n2024-05-06,3\n2024-05-05,1\n2024-05-04,0\n2024-05-03,-1\n2024-05-02,3\n2024-05-01,2\n"
	named      = "Date,Value,Notes\n2024-05-08,YES_MANUAL,\n2024-05-07,SKIP,\n2024-05-06,SKIP,\n2024-05-05,YES_AUTO,\n" +
		"2024-05-04,NO,\n2024-05-03,UNKNOWN,\n2024-05-02,SKIP,\n2024-05-01,YES_MANUAL,\n"

	habitBull = "HabitName,HabitDescription,HabitCategory,CalendarDate,Value,CommentText\n" +
		"Chess,Beat Sam,Games,2024-05-01,1,won\nChess,Beat Sam,Games,2024-05-01,1,won\nChess,Beat Sam,Games,2024-05-02,0,tired\n" +
		"Swim,,Sport,5/13/2024,40.0,cold\nSwim,,Sport,5/2/2024,\"1,200\",\nYoga,,Sport,2024-05-01,-1,\n"

	daylio = "full_date,date,weekday,time,mood,activities,scales,note_title,note\n" +
		"2024-05-02,2 May,Thursday,21:00,good,piano | baking,,Bread,It <b>rose</b><br>I <3 it &amp; jam\n" +
		"2024-05-02,2 May,Thursday,12:00,meh,,Sleep: 7,,Slow start\n" +
		"2024-05-02,2 May,Thursday,08:00,meh,Piano,,,\n" +
		"2024-05-01,1 May,Wednesday,08:00,bad,,,,Nothing\n"
)

func TestEveryLayoutOfLoopGivesTheSameHobby(t *testing.T) {
	may := func(d int) day.Date { return day.New(2024, 5, d) }
	want := history.Result{Format: history.Loop, Hobbies: []history.Hobby{{
		Name: "뜨개질", Purpose: "A scarf", Category: hobby.Other, Targets: []hobby.Target{{Rhythm: hobby.Rhythm{PerWeek: 3}}},
		Days:   []history.Day{{Date: may(1)}, {Date: may(8)}},
		Pauses: []day.Range{{First: may(2), Last: may(2)}, {First: may(6), Last: may(7)}},
	}}}
	for name, file := range map[string]string{
		"1.8":   zipped(t, "Habits.csv", oldLoop, "001/Checkmarks.csv", numbered, "Checkmarks.csv", "\"broken"),
		"2.0":   zipped(t, "Habits.csv", middleLoop, "001 /Checkmarks.csv", numbered, "001 /Scores.csv", "x"),
		"2.3.1": zipped(t, "Habits.csv", newLoop+"001,뜨개질,YES_NO,,A scarf,3,7,,,,,false\n", "001/Checkmarks.csv", named),
		"repacked on macOS": zipped(t, "Loop/", "", "Loop/Habits.csv", oldLoop, "Loop/001/Checkmarks.csv", numbered,
			"Loop/.DS_Store", "x", "__MACOSX/Loop/._Habits.csv", "x", "__MACOSX/Loop/001/Checkmarks.csv", "x"),
		"saved again on Windows": zipped(t, `Loop\habits.CSV`, strings.ReplaceAll(oldLoop, "001", "1"),
			`Loop\001\Checkmarks.csv`, "\uFEFF"+strings.NewReplacer(",", ";", "\n", "\r\n").Replace(numbered)),
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, want, read(t, file)) })
	}
}

func TestLoopsMeasuresBecomeAmountsOrMinutes(t *testing.T) {
	result := read(t, zipped(t,
		"Habits.csv", newLoop+"001,Run,NUMERICAL,,,1,1,,km,,,TRUE\n002,Cello,NUMERICAL,,,1,1,,minutes,,,false\n",
		"001 Run/Checkmarks.csv", "Date,Value,Notes\n2024-05-01,5500,windy\n",
		"002 Cello/Checkmarks.csv", "Date,Value,Notes\n2024-05-01,45000,\n2024-05-02,2500,\n"))
	assert.Equal(t, []string{"Run 2024-05-01|windy|0||5.5km", "Cello 2024-05-01||45|", "Cello 2024-05-02||3|"}, days(result))
	assert.True(t, result.Hobbies[0].Archived)
	assert.False(t, result.Hobbies[1].Archived)
}

func TestLoopListsWhatHasNoPlace(t *testing.T) {
	result := read(t, zipped(t,
		"Habits.csv", newLoop+"001,Run,YES_NO,,,1,30,#FFFFFF,,,,false\n002,run,YES_NO,,,1,1,,,,,false\n",
		"001 Run/Checkmarks.csv", "Date,Value,Notes\n2024-05-01,NO,ill\n2024-05-02,SKIP,away\n2024-05-03,YES_MANUAL,\n",
		"009 Gone/Checkmarks.csv", numbered))
	assert.Equal(t, []string{
		"column Color×1", "renamed run (2)×1", "note Run×2", "folder ×1", "no_checkmarks run (2)×1",
	}, leftOut(result))
	assert.Equal(t, hobby.Rhythm{PerMonth: 1}, rhythm(result.Hobbies[0]))
}

func TestAFaultInsideAZipNamesTheEntry(t *testing.T) {
	f := refused(t, zipped(t, "Habits.csv", oldLoop, "001 Knit/Checkmarks.csv", "2024-05-02,2\n2024-05-01,MAYBE\n"))
	assert.Equal(t, history.Message{
		ID: "history.bad_value", Args: history.Args{File: "001 Knit/Checkmarks.csv", Line: 2, Name: "Value", Value: "MAYBE"},
	}, f.Message)
}

func TestHabitBullKeepsPositiveDaysOnceWithTheirAmounts(t *testing.T) {
	result := read(t, habitBull)
	assert.Equal(t, history.HabitBull, result.Format)
	assert.Equal(t, []string{"Chess 2024-05-01|won|0|", "Swim 2024-05-02||0||1200", "Swim 2024-05-13|cold|0||40"}, days(result))
	assert.Equal(t, []string{"column HabitCategory×1", "note Chess×1", "repeat Chess×1"}, leftOut(result))
	assert.Equal(t, "Beat Sam", result.Hobbies[0].Purpose)
	assert.Equal(t, "Yoga", result.Hobbies[2].Name)
}

func TestHabitBullNeedsNoComments(t *testing.T) {
	file := "HabitName,HabitDescription,HabitCategory,CalendarDate,Value\nChess,,,2024-05-01,1\n"
	assert.Equal(t, []string{"Chess 2024-05-01||0|"}, days(read(t, file)))
}

func TestEachDaylioActivityGetsTheNotesOfItsDay(t *testing.T) {
	const note = "Slow start\nSleep: 7\n\nBread\nIt rose\nI <3 it & jam"
	result := read(t, daylio)
	assert.Equal(t, history.Daylio, result.Format)
	assert.Equal(t, []string{"piano 2024-05-02|" + note + "|0|", "baking 2024-05-02|" + note + "|0|"}, days(result))
	assert.Equal(t, []string{"column time×1", "column mood×1", "no_activity ×1"}, leftOut(result))
}

func TestAKnownFileThatIsNotReadSaysWhatToBring(t *testing.T) {
	for file, id := range map[string]string{
		"SQLite format 3\x00\x10\x00":                                 "use_csv_not_database",
		zipped(t, "Loop.db", "SQLite format 3\x00"):                   "use_csv_not_database",
		zipped(t, "backup.daylio", "e30=", "assets/photos/1", "x"):    "use_csv_not_daylio_backup",
		zipped(t, "[Content_Types].xml", "x", "xl/workbook.bin", "x"): "use_csv_not_workbook",
		zipped(t, "mimetype", "x", "content.xml", "x"):                "use_csv_not_workbook",
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1":                            "use_csv_not_workbook",
		"%PDF-1.7":                                                    "use_csv_not_pdf",
		`{"version":1,"hobbies":[]}`:                                  "use_zip_not_json",
		oldLoop:                                                       "use_whole_loop_zip",
		zipped(t, "Checkmarks.csv", "Date,Knit,\n2024-05-01,2,\n"):    "use_whole_loop_zip",
		zipped(t, "inner.zip", zipped(t, "Habits.csv", oldLoop)):      "unpack_first",
		zipped(t, "a.csv", clean, "b.csv", clean):                     "zip_several",
		zipped(t, "a/pastime.json", "{}", "b/pastime.json", "{}"):     "zip_several",
		zipped(t):                   "empty",
		"\x89PNG\r\n\x1a\n\xff\xfe": "unknown",
	} {
		assert.Equal(t, "history."+id, refused(t, file).ID)
	}
}
