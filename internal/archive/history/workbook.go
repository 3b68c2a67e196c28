package history

import (
	"io"
	"regexp"
	"slices"

	"pastime/internal/platform/day"
	"pastime/internal/platform/text"
)

// AllSheets is the answer that reads every sheet of a workbook that has dates. No sheet can have it as its name.
const AllSheets = "*"

// bookIndex is the file by which an .xlsx is known.
const bookIndex = "xl/workbook.xml"

// sheetInfo is what a table has from being a workbook's.
type sheetInfo struct {
	name   string
	hidden bool
	hobby  string   // of its days, if its columns name none
	shift  day.Date // from a day number of the 1900 system to one of the workbook's
}

// parseDate also serves a table that is no workbook's.
func (s *sheetInfo) parseDate(written string) readings {
	dates := parseDate(written)
	if s != nil && s.shift != 0 && serial.MatchString(written) {
		return certain(dates[0] + s.shift)
	}
	return dates
}

var givenSheetName = regexp.MustCompile(`(?i)\d|^(log|data|old|new|copy of .*|.* copy)$`)

// offerName takes one of several sheets for a hobby's own, unless it is named by a number or a month.
func (s *sheetInfo) offerName() {
	if !givenSheetName.MatchString(s.name) && (caption{}).with(s.name) == (caption{}) {
		s.hobby = s.name
	}
}

// workbook reads the one sheet that has dates, or asks which of several.
func (r *reading) workbook(at place, file *io.SectionReader, z *Zip) (Result, error) {
	sheets, err := readBook(at, file, z)
	if err != nil {
		return Result{}, err
	}
	chosen, err := r.chooseSheets(at, sheets)
	if err != nil {
		return Result{}, err
	}
	var format Format
	for _, t := range sheets {
		if !slices.Contains(chosen, t) {
			r.leaveOut(at, "history.left_sheet", Args{Name: t.sheet.name})
		} else if format, err = r.table(t); err != nil {
			return Result{}, err
		}
	}
	return r.result(at, format)
}

func (r *reading) chooseSheets(at place, sheets []*table) ([]*table, error) {
	if len(sheets) == 0 {
		return nil, at.fault("history.empty", Args{})
	}
	q := Question{Message: at.message("history.ask_sheet", Args{}), Topic: AboutSheet, Answer: r.answers.Sheet}
	var dated, named []*table
	for _, t := range sheets {
		isNamed := q.Answer != "" && text.Key(t.sheet.name) == text.Key(q.Answer)
		if isNamed {
			named, q.Answer = []*table{t}, t.sheet.name
		}
		if l := r.locate(t); isNamed || l.score > 0 {
			q.Choices = append(q.Choices, Choice{Value: t.sheet.name, Example: quotable(t.sheet.name)})
			if !t.sheet.hidden && !l.isSummary() {
				dated = append(dated, t)
			}
		}
	}
	if len(dated) > 1 {
		q.Choices = append(q.Choices, Choice{Value: AllSheets, Label: "history.all_sheets"})
		for _, t := range dated {
			t.sheet.offerName()
		}
	}
	switch {
	case named != nil:
		return named, r.ask(q)
	case q.Answer != "" && q.Answer != AllSheets:
		return nil, at.fault("history.no_sheet", Args{Value: q.Answer})
	case len(dated) > 1:
		return dated, r.ask(q)
	case len(q.Choices) == 0:
		return sheets[:1], nil // Reading it says what is missing.
	case len(dated) == 0:
		q.Answer = ""
		return nil, r.ask(q)
	case len(q.Choices) > 1:
		q.Answer = ""
		r.offer(q)
	}
	return dated, nil
}
