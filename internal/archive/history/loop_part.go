package history

import (
	"regexp"
	"slices"
	"strings"

	"pastime/internal/platform/day"
)

var (
	loopScore = regexp.MustCompile(`^[01][.,]\d{4}$`)
	// loopSign is a cell that nobody writes by hand.
	loopSign = regexp.MustCompile(`^(YES_MANUAL|YES_AUTO|UNKNOWN|-1)$`)
)

// isLoopPart knows Loop's checkmarks and scores by their first rows, whatever the file is called.
// They cannot be read alone: there 1 is a day not done, and an amount may be a limit broken.
func isLoopPart(t table) bool {
	const enough = 100
	headed := t.findHeader("date")
	if !headed {
		t.assumeHeader("Date", "Value")
	}
	withNotes := slices.Equal(t.titles, []string{"Date", "Value", "Notes"})
	// The tables at the root end each line with a separator.
	seen := loopSigns{layout: !headed || withNotes || t.titles[0] == "Date" && t.titles[len(t.titles)-1] == "", previous: farFuture}
	_ = t.each(func(row row) error { // A malformed row ends the walk, and is for the table's reader to report.
		cells := row.cells[1:]
		if withNotes {
			cells = cells[:min(len(cells), 1)]
		}
		if seen.see(slices.Max(new(parseDate(row.cells[0]))[:]), cells); seen.rows == enough || seen.foreign {
			return errSeenEnough
		}
		return nil
	})
	return !seen.foreign && (seen.sign || seen.scores && !seen.values || seen.layout && seen.mark)
}

// loopSigns is what the rows of a table show of having been written by Loop.
type loopSigns struct {
	rows           int
	previous       day.Date
	layout         bool // It has Loop's header, the newest day first, and a value in every cell.
	sign, mark     bool // A cell is one that only Loop writes; is a done day in Loop's numbers.
	values, scores bool
	foreign        bool // A cell is one that Loop never writes.
}

func (s *loopSigns) see(date day.Date, cells []string) {
	s.layout = s.layout && date < s.previous
	s.rows, s.previous, s.foreign = s.rows+1, date, date == noDate
	for i, cell := range cells {
		value, isValue := parseLoopValue(cell)
		switch {
		case cell == "":
			s.layout = s.layout && i == len(cells)-1
		case loopScore.MatchString(plainDigits(cell)):
			s.scores = true
		case isValue:
			s.values, s.sign = true, s.sign || loopSign.MatchString(cell)
			s.mark = s.mark || value == loopDone || value > 0 && value%1000 == 0 || !strings.ContainsAny(cell, "0123456789") && value == loopSkip
		default:
			s.foreign = true
		}
	}
}

// hasLoopName reports whether a file is called what Loop calls a table of days.
func hasLoopName(base string) bool {
	return strings.EqualFold(base, loopCheckmarks) || strings.EqualFold(base, loopScores)
}
