package history

import (
	"bytes"
	"cmp"
	"path"
	"strings"
)

const (
	headBytes    = 16 // enough for every signature
	zipSignature = "PK\x03\x04"
)

// clue ties something that a file shows to the message that says what to bring instead.
type clue struct{ sign, advice string }

var signatures = []clue{
	{"SQLite format 3\x00", "history.use_csv_not_database"},
	{"\xd0\xcf\x11\xe0", "history.use_csv_not_workbook"},
	{"%PDF-", "history.use_csv_not_pdf"},
	{"PK\x05\x06", "history.empty"},
	{zipSignature, "history.unpack_first"},
	{"\x1f\x8b", "history.unpack_first"},
	{"7z\xbc\xaf", "history.unpack_first"},
	{"Rar!\x1a", "history.unpack_first"},
}

var zipEntries = []clue{
	{"backup.daylio", "history.use_csv_not_daylio_backup"},
	{"[Content_Types].xml", "history.use_csv_not_workbook"}, // Word, or Excel's .xlsb
	{"content.xml", "history.use_csv_not_workbook"},         // LibreOffice
	{"Document.iwa", "history.use_csv_not_workbook"},        // Numbers
}

// nearHeaders are the headers of an app's export that has lost a column.
var nearHeaders = []struct {
	has   []string
	lacks string
}{
	{[]string{"habitname", "calendardate"}, "Value"},
	{[]string{"calendardate", "value"}, "HabitName"},
	{[]string{"habitname", "habitdescription"}, "CalendarDate"},
	{[]string{"fulldate", "mood"}, "activities"},
	{[]string{"weekday", "mood", "activities", "notetitle"}, "full_date"},
}

// adviceOnFile returns a message id if we know a file by its first bytes and do not read it.
func adviceOnFile(head []byte) string {
	for _, c := range signatures {
		if bytes.HasPrefix(head, []byte(c.sign)) {
			return c.advice
		}
	}
	return ""
}

// adviceOnZip is adviceOnFile for the formats that are zips.
func adviceOnZip(z *Zip) string {
	for _, c := range zipEntries {
		if len(z.find(c.sign)) > 0 {
			return c.advice
		}
	}
	return ""
}

// adviceOnPart refuses a table from an app that would be misread as a person's own sheet, such as a part of an export.
func adviceOnPart(t table) error {
	whole := place{file: t.file}
	switch {
	case strings.TrimSpace(t.body.rest) == "":
		return whole.fault("history.empty", Args{})
	case isLoopPart(t), t.findHeader("position", "name", "description"):
		return whole.fault("history.use_whole_loop_zip", Args{})
	case t.findHeader("taskname", "taskid", "tasktype", "date", "value"):
		return whole.fault("history.only_scores", Args{})
	}
	for _, near := range nearHeaders {
		if t.findHeader(near.has...) {
			return t.missing(near.lacks)
		}
	}
	return nil
}

// adviceOnTable explains a text in which no dates were found.
func (r *reading) adviceOnTable(t *table) error {
	whole, start := place{file: t.file}, t.body.rest[:min(len(t.body.rest), headerBytes)]
	switch {
	case hasLoopName(path.Base(t.file)):
		return whole.fault("history.use_whole_loop_zip", Args{})
	case strings.ContainsFunc(start, func(r rune) bool { return r < '\t' || r > '\r' && r < ' ' }), !strings.ContainsAny(start, separators):
		return whole.fault("history.unknown", Args{})
	}
	return cmp.Or(r.checkEncoding(t), whole.fault("history.no_dates", Args{}))
}

// adviceOnCalendar refuses a sheet whose marks stand under weekdays or months, which would be taken for hobbies.
func (g *grid) adviceOnCalendar() error {
	const workdays = 5
	var weekdays, months int
	for _, c := range g.columns {
		switch key := wordKey(c.written); {
		case c.said || !c.isSure() && c.filled > 0:
		case fillers[key]:
			weekdays++
		case monthNumber(key) != "", captionMonth.MatchString(key):
			months++
		}
	}
	switch {
	case weekdays >= workdays:
		return g.top().fault("history.week_rows", Args{})
	case months >= workdays:
		return g.top().fault("history.month_columns", Args{})
	}
	return nil
}
