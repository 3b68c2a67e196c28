package history_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"pastime/internal/archive/history"
	"pastime/internal/hobby"
	"pastime/internal/record"
)

const clean = "date,hobby,note,minutes,activity\n" +
	"2026-03-14,Guitar,\"Slow \"\"Blackbird\"\"\nthen faster\",30,Scales\n" +
	"2026-03-04,Guitar,,,\n" +
	"2026-03-15,등산,북한산,120,\n"

func encoded(t *testing.T, charset encoding.Encoding, s string) string {
	t.Helper()
	saved, err := charset.NewEncoder().String(s)
	require.NoError(t, err)
	return saved
}

func TestAPlainCSVGivesHobbiesWithTheirDaysInOrder(t *testing.T) {
	result := read(t, clean)
	assert.Equal(t, history.Long, result.Format)
	assert.Equal(t, []string{
		"Guitar 2026-03-04||0|", "Guitar 2026-03-14|Slow \"Blackbird\"\nthen faster|30|Scales", "등산 2026-03-15|북한산|120|",
	}, days(result))
	assert.Equal(t, hobby.EveryDay, rhythm(result.Hobbies[0]))
	assert.Empty(t, result.LeftOut)
}

func TestFilesAsPeopleSaveThemReadLikeCleanOnes(t *testing.T) {
	with := func(old, replacement string) string { return strings.ReplaceAll(clean, old, replacement) }
	for name, file := range map[string]string{
		"BOM":             "\uFEFF" + clean,
		"UTF-16LE":        encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), with(",", "\t")),
		"UTF-16BE":        encoded(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), clean),
		"CRLF":            with("\n", "\r\n"),
		"CR":              with("\n", "\r"),
		"semicolons":      "sep=;\n" + with(",", ";"),
		"padded":          with(",", " ,\u00a0 "),
		"padded tabs":     with(",", " \t "),
		"decomposed":      norm.NFD.String(clean),
		"title":           "My \"hobbies, 2026\n,,\n\n" + clean,
		"empty rows":      with("2026-03-04", "\n  \n,,,,\n2026-03-04") + ",,,,\n\n",
		"header again":    with("2026-03-04", "\uFEFFdate,hobby,note,minutes,activity\n2026-03-04"),
		"short rows":      with("Guitar,,,", "Guitar"),
		"long rows":       with("Guitar,,,", "Guitar"+strings.Repeat(",", 16_000)),
		"no last newline": strings.TrimSpace(clean),
		"name's case":     with("04,Guitar", "04,GUITAR"),
		"minutes spelt":   strings.NewReplacer(",30,", ",30.0 min,", ",120,", ",１２０분,").Replace(clean),
		"zipped":          zipped(t, "folder/mine.csv", clean, "__MACOSX/folder/._mine.csv", "x"),
		"other order": "Activity,MINUTES,Notes, Hobby ,Date\nScales,30,\"Slow \"\"Blackbird\"\"\nthen faster\",Guitar,2026-03-14\n" +
			",,,Guitar,2026-03-04\n,120,북한산,등산,2026-03-15\n",
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, read(t, clean).Hobbies, read(t, file).Hobbies) })
	}
}

func TestQuotesTypedByHandAreText(t *testing.T) {
	result := read(t, "date,hobby,note\n2026-03-01,Vinyl,a 12\" single\n2026-03-02,Vinyl,\"Hey Jude\" again\n")
	assert.Equal(t, []string{`Vinyl 2026-03-01|a 12" single|0|`, `Vinyl 2026-03-02|"Hey Jude" again|0|`}, days(result))
}

func TestBytesThatAreNotUnicodeAreAskedAbout(t *testing.T) {
	file := encoded(t, korean.EUCKR, clean)
	question := asked(t, file)
	assert.Equal(t, history.AboutEncoding, question.Topic)
	assert.Equal(t, 5, question.Line)
	assert.Equal(t, history.Choice{Value: "cp949", Label: "history.encoding_cp949", Example: "2026-03-15,등산,북한산,120,"},
		question.Choices[0])
	assert.Equal(t, read(t, clean).Hobbies, answered(t, file, history.Answers{Encoding: "cp949"}).Hobbies)
}

func TestAnEncodingThatGarblesTheFileIsRefused(t *testing.T) {
	_, err := try("date,hobby\n2026-03-14,Caf\xe9\n", history.Answers{Encoding: "cp949"})
	assert.Equal(t, "history.wrong_encoding", faultIn(t, err).ID)
	assert.Equal(t, 2, faultIn(t, err).Line)
}

func TestAnAnswerThatWasNeverOfferedIsRefused(t *testing.T) {
	for topic, answer := range map[history.Topic]string{
		history.AboutEncoding: "ebcdic", history.AboutDateOrder: "myd", history.AboutDecimal: "dot", history.AboutInverse: "skipped",
		history.AboutFirstDate: "March", history.AboutMark: "x", history.AboutColumn: "Run=sport", history.AboutSheet: "a\x00",
	} {
		assert.Equal(t, "history.bad_answer", faultIn(t, new(history.Answers).Set(topic, answer)).ID, topic)
	}
}

func TestRowsOfOneDayAreJoinedAndRepeatsCountOnce(t *testing.T) {
	result := read(t, "date,hobby,note,minutes,activity\n"+
		"2026-03-01,Run,am,20,Hills\n2026-03-01,Run,pm,15,Track\n2026-03-01,Run,am,20,Hills\n"+
		"2026-03-02,Run,,1000,\n2026-03-02,Run,,900,\n")
	assert.Equal(t, []string{"Run 2026-03-01|am\n\npm|35|Hills, Track", "Run 2026-03-02|minutes: 1900|0|"}, days(result))
	assert.Equal(t, []string{"merged Run×2", "repeat Run×1", "minutes Run×1"}, leftOut(result))
}

func TestMinutesThatARecordCannotHoldGoIntoTheNote(t *testing.T) {
	for _, minutes := range []string{"1441", "-5", "7.5", "1.000", "1,200", "7:30 pm", "NaN", "about 30", "#REF!"} {
		result := read(t, "date;hobby;note;minutes\n2026-03-01;Run;wet;"+minutes)
		assert.Equal(t, []string{"Run 2026-03-01|wet\nminutes: " + minutes + "|0|"}, days(result))
		assert.Equal(t, []string{"minutes Run×1"}, leftOut(result))
	}
}

func TestSpacesBetweenThousandsHaveOneMeaning(t *testing.T) {
	assert.Equal(t, []string{"Run 2026-03-01||1200|"}, days(read(t, "date,hobby,minutes\n2026-03-01,Run,1\u00a0200")))
}

func TestANameHoldsNoControlCharacters(t *testing.T) {
	assert.Equal(t, "Trail run", read(t, "date,hobby\n2026-03-01,\"\x1bTrail\n\trun\x00\"").Hobbies[0].Name)
}

func TestWhatDoesNotArriveIsListed(t *testing.T) {
	result := read(t, "date,hobby,sticker,audience,unused,\n"+
		"2026-03-01,Run,Calm,public,,\n2026-03-02,Run,sleepy,,,aside\n1969-12-31,Run\n2026-03-03\n")
	assert.Equal(t, []string{"column audience×1", "column #6×1", "sticker Run×1", "too_early Run×1", "bare_date ×1"}, leftOut(result))
	require.Len(t, result.Hobbies[0].Days, 2)
	assert.Equal(t, record.Sticker("calm"), result.Hobbies[0].Days[0].Sticker)
	assert.Empty(t, result.Hobbies[0].Days[1].Sticker)
}

func TestLongTextIsCutAndLongNamesStayApart(t *testing.T) {
	long := strings.Repeat("가", record.MaxNote+1)
	name := strings.Repeat("나", hobby.MaxName)
	result := read(t, "date,hobby,note,activity\n2026-03-01,"+name+"1,"+long+","+long+"\n2026-03-01,"+name+"2\n")
	assert.Len(t, result.Hobbies, 2)
	assert.Len(t, result.LeftOut, 4)
	requireStorable(t, result)
}

func TestAFaultNamesTheFileLineAndCause(t *testing.T) {
	const start = "Title\ndate,hobby,note\n2026-03-01,Run,\"two\nlines\"\n"
	for _, c := range []struct {
		file, id string
		line     int
	}{
		{start + "2026-02-30,Run", "bad_date", 5},
		{start + "Soon,Run", "bad_date", 5},
		{start + ",Run", "no_date", 5},
		{start + "2026-03-02,,wet", "no_hobby", 5},
		{start + "2026-03-02,Run,wet, cold", "extra_cell", 5},
		{start + "2026-03-02,Run,\"wet\n2026-03-03,Run,dry\n", "bad_quote", 5},
		{start + "2026-03-02,Run,\"wet\n2026-03-03,Run,\"dry\"\n", "bad_quote", 5},
		{start + strings.Repeat("x,", history.MaxColumns+1), "too_many_columns", 5},
		{"\ndate,what\n", "no_dates", 0},
		{"CalendarDate,Value\n", "missing_column", 1},
		{"HabitName,CalendarDate,Value,value\n", "column_twice", 1},
		{"date,hobby\n", "no_hobbies", 0},
		{"\uFEFF\n", "empty", 0},
		{"", "empty", 0},
	} {
		f := refused(t, c.file)
		assert.Equal(t, "history."+c.id, f.ID, c.file)
		assert.Equal(t, c.line, f.Line, c.file)
		assert.Equal(t, "mine.csv", f.File)
	}
}

func TestGuardCellStopsFormulasAndLeavesTheRest(t *testing.T) {
	for _, cell := range []string{"=1+1", "+82", "- a list", "@home", "\t=1", " =1", "＝1", "'=1"} {
		assert.Equal(t, "'"+cell, history.GuardCell(cell))
	}
	for _, cell := range []string{"", "'", "'tis", "a=b", "등산"} {
		assert.Equal(t, cell, history.GuardCell(cell))
	}
}

func TestALongSheetGoesByManyHeaders(t *testing.T) {
	for _, header := range []string{
		"Day,Habit,Notes", "date,task,comment", "날짜,취미,메모", "일자,습관,비고", "Datum,Gewohnheit,Notiz", "Día,Hábito,Notas", "When,Activity,Details",
		"entry_date,habit_name,memo", "Date,Sport,Description",
	} {
		result := read(t, sheet(header, "@,Chess,won", "@,Yoga,"))
		assert.Equal(t, []string{"Chess 2026-03-01|won|0|", "Yoga 2026-03-02||0|"}, days(result), header)
		assert.Empty(t, result.LeftOut, header)
	}
}

func TestALongSheetsNumbersBecomeMinutesAndAmounts(t *testing.T) {
	for file, want := range map[string]string{
		sheet("Date,Habit,Value,Unit", "@,Run,5.5,km", "@,Cello,30,min", "@,Run,0,km"):                              "Run 03-01=5.5km; Cello 03-02+30m",
		sheet("Date,Type,Distance (km),Duration", "@,Run,5,0:31:10", "@,Ride,20.5,1:02:00"):                         "Run 03-01=5km+31m; Ride 03-02=20.5km+62m",
		sheet("날짜,취미,시간(분),완료", "@,기타,30,O", "@,등산,,X"):                                                             "기타 03-01+30m; 등산",
		sheet("Date,Task,Hours", "@,Knit,1.5", "Total,,1.5"):                                                        "Knit 03-01+90m",
		sheet("id,user,habit,category,day,completed,streak", "1,7,Chess,Mind,@,True,1", "2,7,Chess,Mind,@,False,0"): "Chess 03-01",
		sheet("date,hobby,amount,unit,audience", "@,Run,1.125,km,public", "@,Run,,km,private"):                      "Run 03-01=1.125km 03-02",
	} {
		assert.Equal(t, want, summary(read(t, file)), file)
	}
}

func TestADurationThatMayBeHoursIsAskedAbout(t *testing.T) {
	file := sheet("Date,Habit,Duration", "@,Knit,2", "@,Knit,1")
	assert.Subset(t, offered(asked(t, file)), []string{"Duration=minutes", "Duration=hours"})
	assert.Equal(t, "Knit 03-01+120m 03-02+60m", summary(answered(t, file, saying(t, "column", "Duration=hours"))))
}

func TestAColumnOfNamesUnderAnUnknownTitleIsAskedAbout(t *testing.T) {
	file := sheet("Pvm,Harrastus", "@,Shakki", "@,Jooga")
	assert.Contains(t, offered(asked(t, file)), "Harrastus=names")
	assert.Equal(t, "Shakki 03-01; Jooga 03-02", summary(answered(t, file, saying(t, "column", "Harrastus=names"))))
}

func TestOnlyATitleInThePluralListsSeveralHobbiesInACell(t *testing.T) {
	rows := []string{"@;Run, Read", "@;", "@;Read"}
	assert.Equal(t, "Run 03-01; Read 03-01 03-03", summary(read(t, sheet("Date;Habits", rows...))))
	assert.Equal(t, "Run, Read 03-01; Read 03-03", summary(read(t, sheet("Date;Hobby", rows...))))
}

func TestLongSheetsAsPeopleKeepThem(t *testing.T) {
	const link = " (https://www.notion.so/Page-0123456789abcdef0123456789abcdef?pvs=21)"
	for name, c := range map[string]struct {
		file, want string
		said       []string
	}{
		"a date on its day's first row": {file: sheet("Date,Activity", "@,Run", ",Read", "@,Run", ",Yoga"), want: "Run 03-01 03-03; Read 03-01; Yoga 03-03"},
		"rest days":                     {file: sheet("Date,Activity,Minutes", "@,Run,30", "@,Rest,0", "@,-,", "@,,"), want: "Run 03-01+30m"},
		"a hobby called Rest":           {file: sheet("Date,Hobby", "@,Rest", "@,Run"), want: "Rest 03-01; Run 03-02"},
		"Notion's links":                {file: sheet("Date,Habit", "@ 7:00 AM (GMT+9) → 8:00 AM,Run"+link), want: "Run 03-01"},
		"a form's boxes":                {sheet("Date,Which?", "@,Run;Read", "@,Read"), "Run 03-01; Read 03-01 03-02", []string{"column", "Which?=names"}},
		"two columns of names":          {sheet("Date,AM,PM", "@,Run,Read", "@,,Run"), "Run 03-01 03-02; Read 03-01", []string{"column", "AM=names", "column", "PM=names"}},
		"0 means not done":              {sheet("Date,Hobby,Minutes", "@,Run,30", "@,Run,0"), "Run 03-01+30m", []string{"mark", "0=missed"}},
	} {
		assert.Equal(t, c.want, summary(answered(t, c.file, saying(t, c.said...))), name)
	}
}

func TestAnEmptyRowIsAskedAboutIfEveryHobbyHasOneEachDay(t *testing.T) {
	file := "Date,Habit,Minutes\n2026-03-01,Run,30\n2026-03-01,Read,\n2026-03-02,Run,\n2026-03-02,Read,10\n2026-03-03,Run,\n2026-03-03,Read,\n"
	assert.Contains(t, offered(asked(t, file)), "=missed")
	assert.Equal(t, "Run 03-01+30m; Read 03-02+10m", summary(answered(t, file, saying(t, "mark", "=missed"))))
}

func TestASheetWithoutTitlesKeepsItsFirstRow(t *testing.T) {
	for file, said := range map[string][]string{
		"2026-03-01,Run,30\n2026-03-02,Run,20\n":           {"column", "#2=names"},
		"2026-03-01\n2026-03-02\n":                         {"hobby_name", "Run"},
		"Date\n1 Mar 2026\n2 Mar 2026\n":                   {"hobby_name", "Run"},
		sheet("Date,What,Howlong", "@,Run,30", "@,Run,20"): {"column", "What=names"},
	} {
		q := asked(t, file)
		assert.True(t, string(q.Typed) == said[0] || slices.Contains(offered(q), said[1]), file)
		assert.Equal(t, "Run 03-01 03-02", summary(answered(t, file, saying(t, said...))), file)
	}
	assert.Subset(t, offered(asked(t, "2026-03-01,yes,no\n2026-03-02,no,yes\n")), []string{"#2=hobby", "#3=hobby"})
	assert.Equal(t, "Run 03-01", summary(read(t, "2026-03-01,Run\n2026-03-01,yes\n2026-03-02,no\n")), "a workbook's month is its first day")
}
