package history_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/archive/history"
	"pastime/internal/platform/day"
)

// sheet writes a row for each of some lines, from the 1st of March on, with the date in place of "@".
func sheet(header string, rows ...string) string {
	for i, row := range rows {
		header += "\n" + strings.ReplaceAll(row, "@", (day.New(2026, 3, 1)+day.Date(i)).String())
	}
	return header + "\n"
}

func TestAWideSheetGivesAHobbyForEachColumn(t *testing.T) {
	result := read(t, sheet("Weekday,Date,Guitar,Running (km),Notes", "Sun,@,yes,4.5,windy", "Mon,@,no,0,ill", "Tue,@,yes,,"))
	assert.Equal(t, history.Wide, result.Format)
	assert.Equal(t, []string{"Guitar 2026-03-01|windy|0|", "Guitar 2026-03-03||0|", "Running 2026-03-01|windy|0||4.5km"}, days(result))
	assert.Equal(t, []string{"not_hobby Weekday×1", "day_note ×1"}, leftOut(result))
	assert.Equal(t, []history.Column{
		{Title: "Date", Use: history.AsDate, Examples: "2026-03-01"},
		{Title: "Weekday", Use: history.Unused, Examples: "Sun · Mon · Tue"},
		{Title: "Guitar", Use: history.AsHobby, Examples: "yes · no"},
		{Title: "Running (km)", Use: history.AsHobby, Examples: "4.5 · 0"},
		{Title: "Notes", Use: history.AsNote, Examples: "windy · ill"},
	}, result.Columns)
}

func TestAWideSheetsMarksNeedNoQuestion(t *testing.T) {
	for _, pair := range []string{"yes|no", "Yes|No", "TRUE|FALSE", "1|0", "1|", "✓|", "✅|❌", "✔|✘", "O|X", "o|x", "Y|N", "done|-", "완료|", "☑|☐", "✅|⬜"} {
		yes, no, _ := strings.Cut(pair, "|")
		result := read(t, sheet("Date,Chess,Yoga", "@,"+yes+","+no, "@,"+no+","+yes, "@,"+yes+","+yes))
		assert.Equal(t, "Chess 03-01 03-03; Yoga 03-02 03-03", summary(result), pair)
		assert.Empty(t, result.LeftOut, pair)
	}
}

func TestWhatStandsAmongTheHobbiesIsListedAndNotImported(t *testing.T) {
	for title, cells := range map[string]string{
		"Day": "Sunday|Monday|Tuesday", "요일": "일|월|화", "Week": "9|10|10", "Mood": "4|2|5", "Score (1-10)": "7|8|3", "기분": "😀|😐|😢",
		"Streak": "1|0|1", "Chess streak": "1|0|1", "Total": "1|1|2", "Progress": "50%|50%|100%", "Completion": "0.5|0.5|1",
		"Coffee": "$4.50|$0.00|$12.00", "Spent": "4.5|0|12", "간식": "4500원|0원|1200원", "Weight": "71.2|71|70.8", "Sleep (h)": "7|6.5|8",
		"Bedtime": "23:10|22:45|0:30", "Up at": "6:30 AM|7:10 AM|6:45 AM", "Weather": "rain|sun|fog", "Grateful for": "tea|a long talk|",
		"All done": "FALSE|FALSE|TRUE", "": "3|4|5", "Created time": "March 1, 2026 9:00 AM|March 1, 2026 9:01 AM|March 1, 2026 9:02 AM",
		"weight_kg": "71.2|71|70.8", "달성 개수": "1|1|2", "Tag": "7|1|2", "Not done": "1|2|0",
		"Check": "#REF!|#REF!|#REF!",
	} {
		c := strings.Split(cells, "|")
		result := read(t, sheet("Chess;"+title+";Date;Yoga", "yes;"+c[0]+";@;no", "no;"+c[1]+";@;yes", "yes;"+c[2]+";@;yes"))
		assert.Equal(t, "Chess 03-01 03-03; Yoga 03-02 03-03", summary(result), title)
		assert.Equal(t, []string{strings.Replace("not_hobby "+title+"×1", "not_hobby ×", "untitled #2×", 1)}, leftOut(result), title)
	}
}

func TestAColumnThatAFormulaMadeIsNoHobbyWhateverItsTitle(t *testing.T) {
	result := read(t, sheet("Date,Chess,Yoga,Wins,Fire,Nr,Laps swum,So far",
		"@,1,0,1,1,17,20,1", "@,1,1,2,2,16,,2", "@,1,1,2,3,15,,3", "@,0,0,0,0,14,24,3", "@,1,0,1,1,13,,4", "@,1,1,2,2,12,30,5", "@,0,1,1,0,11,,5"))
	assert.Equal(t, []string{"not_hobby Wins×1", "not_hobby Fire×1", "not_hobby Nr×1", "not_hobby So far×1"}, leftOut(result))
	assert.Len(t, result.Hobbies, 3)
}

func TestWideSheetsAsPeopleLayThemOut(t *testing.T) {
	const both = "Chess 03-01 03-03; Yoga 03-02 03-03"
	for name, c := range map[string]struct{ file, want string }{
		"titles above and totals below": {"My year,,\nStarted,2026-01-01,\n,,\n" + sheet("Date,Chess,Yoga", "@,1,0", "@,0,1", "@,1,1", "Total,2,2", ",67%,67%"), both},
		"a goal under the header":       {"Date,Chess,Yoga\nGoal,20,12\n2026-03-01,1,\n2026-03-02,,1\n2026-03-03,1,1\n", both},
		"no title over the dates":       {sheet(",Chess,Yoga", "@,1,0", "@,0,1", "@,1,1"), both},
		"a margin":                      {sheet(",,Date,Chess,Yoga,,", ",,@,1,0,,", ",,@,0,1,,", ",,@,1,1,,"), both},
		"a table at the side":           {sheet("Date,Chess,Yoga,,Habit,Days", "@,1,0,,Chess,2", "@,0,1,,Yoga,2", "@,1,1,,,"), both},
		"an unnamed table at the side":  {sheet("Date,Chess,Yoga,,,", "@,1,0,,Best month,March", "@,0,1,,Longest,4", "@,1,1,,,"), both},
		"days filled in ahead":          {sheet("Date,Chess,Yoga", "@,TRUE,FALSE", "@,FALSE,TRUE", "@,TRUE,TRUE", "@,FALSE,FALSE", "@,,"), both},
		"newest first":                  {"Date,Chess,Yoga\n2026-03-03,1,1\n2026-03-02,0,1\n2026-03-01,1,0\n", both},
		"Notion": {"\uFEFFName,Chess,Date,Progress,Yoga\nDaily log,Yes,\"March 1, 2026\",0.5,No\nDaily log,No,\"March 2, 2026\",0.5,Yes\n" +
			"Daily log,Yes,\"March 3, 2026\",1,Yes\nTemplate,No,,0,No\n", both},
		"Notion's mentions": {"Day,Chess,Yoga\n\"@March 1, 2026\",Yes,No\n\"@March 2, 2026\",No,Yes\n\"@March 3, 2026\",Yes,Yes\n", both},
		"a form's answers":  {"Timestamp,Chess,Yoga\n3/1/2026 21:04:11,Yes,No\n3/2/2026 22:10:00,No,Yes\n3/3/2026 8:00:00,Yes,Yes\n3/14/2026 8:00:00,No,No\n", both},
		"a header for each month": {
			"Date,Chess,Yoga\n2026-02-28,1,\nTotal,1,0\n\nDate,Yoga,Piano,Chess\n2026-03-01,1,1,\n", "Chess 02-28; Yoga 03-01; Piano 03-01",
		},
		"months side by side": {"Date,Chess,,Date,Chess\n2026-02-01,1,,2026-03-01,\n2026-02-02,,,2026-03-02,1\n", "Chess 02-01 03-02"},
		"groups above":        {",Mind,Body\n" + sheet("Date,Chess,Yoga", "@,1,0", "@,0,1", "@,1,1"), both},
		"a header in two rows": {
			"Date,Chess,,Yoga,\n" + sheet(",Done,Minutes,Done,Minutes", "@,yes,20,no,", "@,no,,yes,45"), "Chess 03-01+20m; Yoga 03-02+45m",
		},
		"details beside each hobby": {
			sheet("Date,Run,Run km,Run minutes,Cello (min),Cello notes", "@,yes,5.2,31,,", "@,no,,,40,Bach"), "Run 03-01=5.2km+31m; Cello 03-02+40m",
		},
		"units in the cells": {
			sheet("Date,Cello,Run,Reading", "@,30 min,5 km,12 pages", "@,1h 15m,,", "@,0:45:00,3km,"), "Cello 03-01+30m 03-02+75m 03-03+45m; Run 03-01=5km 03-03=3km; Reading 03-01=12pages",
		},
		"1 among amounts": {sheet("Date,Pages read,Chess", "@,1,1", "@,30,1", "@,0,"), "Pages read 03-01=1 03-02=30; Chess 03-01 03-02"},
		"Korean": {
			"2026년 3월 습관\n날짜,요일,기타,달리기(km),독서(분),달성률,메모\n3월 1일,일,O,5,,67%,좋았다\n3월 2일,월,X,,30,33%,\n합계,,1,5,30,,\n", "기타 03-01; 달리기 03-01=5km; 독서 03-02+30m",
		},
		"German":                     {"Datum;Schach;Laufen (km)\n01.03.2026;WAHR;4,5\n14.03.2026;FALSCH;10,250\n", "Schach 03-01; Laufen 03-01=4.5km 03-14=10.25km"},
		"the month above":            {"March 2026\nDay,Chess,Yoga\n1,1,0\n2,0,1\n3,1,1\n", both},
		"year, month and day":        {"Year,Month,Day,Chess\n2025,12,30,1\n2025,12,31,1\n2026,1,1,0\n2026,1,2,1\n", "Chess 2025-12-30 2025-12-31 01-02"},
		"remarks that read as marks": {sheet("Date,Chess,Remarks", "@,yes,ok", "@,no,checked"), "Chess 03-01"},
		"a summary at the side":      {sheet("Date,Chess,Yoga,,Week,Chess,Yoga", "@,1,0,,9,1,0", "@,0,1,,10,1,2", "@,1,1,,,,"), both},
		"a summary below":            {sheet("Date,Chess,Yoga", "@,1,0", "@,0,1", "@,1,1") + "Week of,Chess,Yoga\n2026-03-02,1,2\n", both},
		"one hobby":                  {sheet("Date,Chess", "@,yes", "@,no"), "Chess 03-01"},
		"a ticked journal":           {sheet("Date,Journal,Exercise,Sleep by 11", "@,yes,no,yes", "@,no,yes,no"), "Journal 03-01; Exercise 03-02; Sleep by 11 03-01"},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, summary(read(t, c.file))) })
	}
}

func TestWhatAWideSheetLeavesOpenIsAsked(t *testing.T) {
	for name, c := range map[string]struct {
		file, topic string
		results     map[string]string // by the answer
	}{
		"x alone": {sheet("Date,Chess,Yoga", "@,x,yes", "@,,"), "mark", map[string]string{"x=done": "Chess 03-01; Yoga 03-01", "x=missed": "Chess; Yoga 03-01"}},
		"a sign":  {sheet("Date,Chess,Yoga", "@,★,yes", "@,,"), "mark", map[string]string{"★=done": "Chess 03-01; Yoga 03-01", "★=skipped": "Chess; Yoga 03-01"}},
		"1,200":   {sheet("Date;Swim", "@;1,200"), "decimal", map[string]string{"point": "Swim 03-01=1200", "comma": "Swim 03-01=1.2"}},
		"order":   {"Date,Chess\n03/04/2026,1\n", "date_order", map[string]string{"dmy": "Chess 04-03", "mdy": "Chess 03-04"}},
		"no year": {
			"Date,Chess\nDec 31,1\nJan 1,1\n", "first_date", map[string]string{"2025-12-31": "Chess 2025-12-31 01-01", "2023-12-31": "Chess 2023-12-31 2024-01-01"},
		},
		"no month": {"Day,Chess\n1,1\n2,0\n3,1\n", "first_date", map[string]string{"2026-02-27": "Chess 02-27 03-01"}},
		"two dates": {
			"Planned,Played,Chess\n2026-03-01,2026-03-02,1\n", "column", map[string]string{"Planned=date": "Chess 03-01", "Played=date": "Chess 03-02"},
		},
		"a score or a count": {
			sheet("Date,Chess,Focus", "@,1,3", "@,,5", "@,,4", "@,,4", "@,,2", "@,,3", "@,,5"), "column",
			map[string]string{"Focus=ignore": "Chess 03-01", "Focus=hobby": "Chess 03-01; Focus 03-01=3 03-02=5 03-03=4 03-04=4 03-05=2 03-06=3 03-07=5"},
		},
		"1:30":                   {sheet("Date,Cello", "@,1:30"), "clock", map[string]string{"hours": "Cello 03-01+90m", "minutes": "Cello 03-01+2m", "note": "Cello 03-01"}},
		"20m":                    {sheet("Date,Cello", "@,20m"), "column", map[string]string{"Cello=hobby-minutes": "Cello 03-01+20m", "Cello=hobby": "Cello 03-01=20m"}},
		"cents":                  {sheet("Date,Chess,Lunch", "@,1,8.99", "@,,12.40", "@,,7.15"), "column", map[string]string{"Lunch=ignore": "Chess 03-01"}},
		"words and rest":         {sheet("Date,Gym", "@,Legs", "@,Rest", "@,Rest"), "column", map[string]string{"Gym=hobby": "Gym 03-01"}},
		"a form filled in later": {"Timestamp,For,Chess\n2026-03-02 8:00:00,2026-03-01,1\n", "column", map[string]string{"For=date": "Chess 03-01"}},
		"no hobby named":         {sheet("Date,Minutes,Notes", "@,30,Bach", "@,,", "@,15,"), "hobby_name", map[string]string{"Cello": "Cello 03-01+30m 03-03+15m"}},
	} {
		t.Run(name, func(t *testing.T) {
			q := asked(t, c.file)
			require.EqualValues(t, c.topic, q.Field())
			for answer, want := range c.results {
				assert.True(t, q.Typed != "" || slices.Contains(offered(q), answer), "%s is not among %q", answer, offered(q))
				assert.Equal(t, want, summary(answered(t, c.file, saying(t, c.topic, answer))))
			}
		})
	}
}

func TestThePersonCanSayWhatAColumnIs(t *testing.T) {
	file := sheet("Date,Chess,Sleep,Book,Cello", "@,yes,7,Emma,20", "@,no,8,,")
	assert.Equal(t, "Chess 03-01; Cello 03-01=20", summary(read(t, file)))
	assert.Equal(t, []string{"Sleep 2026-03-01||0||7", "Sleep 2026-03-02||0||8", "Book 2026-03-01|Emma|0|", "Cello 2026-03-01||20|"},
		days(answered(t, file, saying(t, "column", "chess=ignore", "column", "Sleep=hobby", "column", "Book=hobby", "column", "Cello=hobby-minutes"))))
	assert.Contains(t, days(answered(t, file, saying(t, "column", "Book=note"))), "Chess 2026-03-01|Emma|0|")

	_, err := try(file, saying(t, "column", "Book=names", "column", "Chess=hobby"))
	assert.Equal(t, "history.uses_clash", faultIn(t, err).ID)
}

func TestAWordAmongTheMarksIsListedAndCanBeGivenAMeaning(t *testing.T) {
	file := sheet("Date,Run", "@,yes", "@,sick", "@,rest", `@,"yes, in the park"`, "@,no")
	result := read(t, file)
	assert.Equal(t, []string{"Run 2026-03-01||0|", "Run 2026-03-04|yes, in the park|0|"}, days(result))
	assert.Equal(t, []string{"unclear Run×1", "skipped Run×1"}, leftOut(result))
	assert.Equal(t, []string{"sick=done", "sick=missed", "sick=skipped"}, offered(&result.Settled[0]))
	assert.Equal(t, []day.Range{{First: day.New(2026, 3, 2), Last: day.New(2026, 3, 3)}}, answered(t, file, saying(t, "mark", "sick=skipped")).Hobbies[0].Pauses)
}

func TestASheetThatGivesNoDaysIsRefused(t *testing.T) {
	for file, id := range map[string]string{
		sheet("Date,Chess,Yoga", "@,no,FALSE", "@,0,"):                           "no_days",
		sheet("Date,Hobby,Done", "@,Chess,no"):                                   "no_days",
		"Habit,2026-03-01,2026-03-02\nChess,no,no\n":                             "no_days",
		sheet("Week of,Habit,Mon,Tue,Wed,Thu,Fri", "@,Chess,1,,1,,1"):            "week_rows",
		"Task Name,Task ID,Task Type,Date,Value\nRun,a,daily,2026-03-01,2.5\n":   "only_scores",
		"Day,Jan,Feb,Mar,Apr,May\n1,✓,,,,\n2,,✓,,,\n":                            "month_columns",
		"Item,Price\nTea,4\n":                                                    "no_dates",
		sheet("Date,Chess,Yoga", "@,yes,no", "@,1,5,0"):                          "extra_cell",
		"Date,Chess\n2569-03-01,yes\n":                                           "other_calendar",
		`{"habits":[{"name":"Chess","records":[]}]}`:                             "no_days",
		zipped(t, "Habits.csv", oldLoop, "001/Checkmarks.csv", "2024-05-01,0\n"): "no_days",
	} {
		assert.Equal(t, "history."+id, refused(t, file).ID, file)
	}
}

func TestAnAnswerOutranksWhatAMarkUsuallyMeans(t *testing.T) {
	crossedOff := saying(t, "mark", "x=done", "mark", "o=missed")
	for _, file := range []string{sheet("Date,Run", "@,X", "@,O"), marked("done", "X", "O")} {
		assert.Equal(t, "Run 03-02", summary(read(t, file)))
		assert.Equal(t, "Run 03-01", summary(answered(t, file, crossedOff)))
	}
}
