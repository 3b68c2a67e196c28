package history_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/text/encoding/korean"

	"pastime/internal/archive/history"
	"pastime/internal/platform/day"
)

// marked has a row for each cell, from the 1st of March on.
func marked(title string, cells ...string) string {
	var file strings.Builder
	fmt.Fprintf(&file, "date;hobby;%s\n", title)
	for i, cell := range cells {
		fmt.Fprintf(&file, "2026-03-%02d;Run;%s\n", i+1, cell)
	}
	return file.String()
}

var onlyTheFirst = []string{"Run 2026-03-01||0|"}

func TestOnlyARowMarkedAsDoneGetsARecord(t *testing.T) {
	for _, pair := range []string{
		"yes|no", "Y|N", "TRUE|FALSE", "1|0", "1.0|0,0", "۱|۰", "Done!|Not done", "completed|missed", "did|didn’t", "100%|0%",
		"✓|✗", "✔️|❌", "✅|", "☑|☐", "O|X", "ｏ|ｘ", "○|×", "⭕|✖️", "v|-", "yes|'-", "[x]|[ ]", "✅ Done|❌ Missed",
		"완료|미완료", "예|아니요", "했음|안 함", "성공|실패", "ㅇ|ㄴ", "yes|", "done|planned",
		"Sí|No", "ja|nein", "WAHR|FALSCH", "🟢|🔴", "👍|👎", "2026-03-01 10:00|",
	} {
		result := read(t, marked("done", strings.Split(pair, "|")...))
		assert.Equal(t, onlyTheFirst, days(result), pair)
		assert.Equal(t, []string{"not_done Run×1"}, leftOut(result), pair)
	}
}

func TestTheDoneColumnGoesByManyNames(t *testing.T) {
	for _, title := range []string{
		"Done?", "COMPLETED", "is_done", "Done (Y/N)", "Did it?", "Status", "Task status", "Value", "✓", "완료", "완료 여부", "실천(O/X)", "상태",
		"Task Completed", "Habit done", "workoutDone", "Goal met", "Did I do it?", "여부", "했는지", "운동완료", "Hecho", "erledigt",
	} {
		assert.Equal(t, onlyTheFirst, days(read(t, marked(title, "yes", "no"))), title)
	}
	for _, title := range []string{"Missed", "skipped", "Not done", "미완료", "Task not completed", "운동 미완료"} {
		assert.Equal(t, onlyTheFirst, days(read(t, marked(title, "no", "yes"))), title)
		assert.Equal(t, onlyTheFirst, days(read(t, marked(title, "", title))), title)
	}
	assert.Equal(t, onlyTheFirst, days(read(t, marked("done;missed", "1;0", "1;1", "0;0"))))
}

func TestAnAmountOfNothingOrNoTimeOfCompletionIsNotDone(t *testing.T) {
	for _, file := range []string{
		marked("count", "3", "0"), marked("Laps", "12", "0"), marked("amount", "5", "0.0"), marked("Progress", "50%", "0%"),
		marked("달성률", "100", "0"), marked("completed_at", "2026-03-01T10:00:00Z", ""),
	} {
		result := read(t, file)
		assert.Len(t, days(result), 1, file)
		assert.Contains(t, leftOut(result), "not_done Run×1", file)
	}
	for _, file := range []string{
		marked("count", "1", ""), marked("amount;minutes", "5;", "0;30"), marked("count;Task done", "3;yes", "0;yes"),
	} {
		assert.Len(t, days(read(t, file)), 2, file)
	}
}

func TestNoMinutesAreADayWithoutATime(t *testing.T) {
	for file, listed := range map[string][]string{
		marked("minutes", "30", "0"):                          {"no_minutes minutes×1"},
		marked("minutes;note", "30;", "0;wet"):                nil,
		marked("minutes;done", "30;yes", "0;yes"):             nil,
		marked("minutes;audience", "30;private", "0;private"): {"column audience×1"},
	} {
		result := read(t, file)
		assert.Len(t, days(result), 2, file)
		assert.Equal(t, listed, leftOut(result), file)
	}
}

func TestATitleThatIsNotUnicodeIsAskedAbout(t *testing.T) {
	file := encoded(t, korean.EUCKR, marked("완료", "O", "X"))
	assert.Equal(t, 1, asked(t, file).Line)
	assert.Equal(t, onlyTheFirst, days(answered(t, file, history.Answers{Encoding: "cp949"})))
}

func TestASkippedRowIsAPauseAndNoNoteGoesUnlisted(t *testing.T) {
	result := read(t, marked("status;note", "5;far", "skipped;away", "휴식", "no;ill"))
	assert.Equal(t, []string{"Run 2026-03-01|far|0||5"}, days(result))
	assert.Equal(t, []day.Range{{First: day.New(2026, 3, 2), Last: day.New(2026, 3, 3)}}, result.Hobbies[0].Pauses)
	assert.Equal(t, []string{"skipped Run×2", "note Run×2", "not_done Run×1"}, leftOut(result))
}

func TestAMarkThatCouldMeanEitherIsAskedAbout(t *testing.T) {
	for file, id := range map[string]string{
		marked("done", "yes", "maybe"):          "ask_mark",
		marked("done", "yes", "50%"):            "ask_mark",
		marked("done", "yes", "☐ Done"):         "ask_mark",
		marked("done", "1", "-1"):               "ask_mark",
		marked("status", "done", "In progress"): "ask_mark",
		marked("Task done", "yes", "partly"):    "ask_mark",
		marked("done", "", "x"):                 "ask_mark",
		marked("done", "no", "X"):               "ask_mark",
		marked("status", "missed", ""):          "ask_empty",
	} {
		q := asked(t, file)
		assert.Equal(t, "history."+id, q.ID, file)
		assert.Equal(t, 3, q.Line, file)
		assert.Contains(t, summary(answered(t, file, saying(t, "mark", q.Value+"=done"))), "03-02", file)
		assert.NotContains(t, summary(answered(t, file+"2026-03-03;Run;yes", saying(t, "mark", q.Value+"=missed"))), "03-02", file)
	}
	assert.Equal(t, "history.ask_empty", asked(t, marked("done", "", "")).ID)
}

func TestMarksAreNotTakenForTheNamesOfHobbies(t *testing.T) {
	assert.Equal(t, "Exercise 03-01; Hobby 03-02", summary(read(t, "Date,Exercise,Hobby\n2026-03-01,yes,no\n2026-03-02,no,yes\n")))
	assert.Len(t, days(read(t, "date,hobby\n2026-03-01,V\n2026-03-01,Go\n")), 2)
}

func TestAColumnAboutSomethingElseIsOnlyListed(t *testing.T) {
	for file, listed := range map[string][]string{
		marked("status", "tired", "fresh"):    {"maybe_done status×1"},
		marked("status", "", ""):              nil,
		marked("Book finished", "yes", "no"):  {"column Book finished×1", "maybe_done Book finished×1"},
		marked("Outdoors", "yes", "no"):       {"column Outdoors×1", "maybe_done Outdoors×1"},
		marked("Outdoors", "partly", "no"):    {"column Outdoors×1", "maybe_done Outdoors×1"},
		marked("Did it rain?", "yes", "no"):   {"column Did it rain?×1", "maybe_done Did it rain?×1"},
		marked("What got done", "scales", ""): {"column What got done×1"},
		marked("Pages completed", "1", "12"):  {"column Pages completed×1"},
		marked("Abandoned tune", "a", "b"):    {"column Abandoned tune×1"},
		marked("Mood", "ok", "tired"):         {"column Mood×1"},
	} {
		result := read(t, file)
		assert.Len(t, days(result), 2, file)
		assert.Equal(t, listed, leftOut(result), file)
	}
}
