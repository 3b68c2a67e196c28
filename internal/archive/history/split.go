package history

import (
	"strings"
	"unicode"
)

// splitter cuts text with "\n" line ends into rows of trimmed cells.
//
// encoding/csv does not serve: strict, it refuses padding after a quote and a quote within a cell; lazy,
// it lets one unclosed quote swallow the rest of the file; and it has no bound on the cells of a row.
type splitter struct {
	rest      string
	separator byte
	line      int  // of the start of rest
	byRows    bool // It counts rows as a workbook does, however many lines their cells have.
}

// row appends the next row to cells. A problem is a message id.
func (s *splitter) row(cells []string) (_ []string, problem string) {
	for {
		cell, ok := s.cell()
		switch {
		case !ok:
			return nil, "history.bad_quote"
		case len(cells) < MaxColumns:
			cells = append(cells, strings.TrimFunc(cell, isPadding))
		case cell != "": // spreadsheets pad rows with thousands of empty cells
			return nil, "history.too_many_columns"
		}
		if s.rest == "" {
			return cells, ""
		}
		end := s.rest[0]
		if s.rest = s.rest[1:]; end == '\n' {
			s.line++
			return cells, ""
		}
	}
}

// cell takes one cell, and leaves the separator or line end that follows it.
func (s *splitter) cell() (cell string, ok bool) {
	if inside, quoted := strings.CutPrefix(s.skipPadding(s.rest), `"`); quoted {
		end := closingQuote(inside)
		if end < 0 {
			return "", false
		}
		cell = inside[:end]
		if after := s.skipPadding(inside[end+1:]); s.cellEnd(after) == 0 {
			if s.rest = after; !s.byRows {
				s.line += strings.Count(cell, "\n")
			}
			return strings.ReplaceAll(cell, `""`, `"`), true
		}
		// Text follows the quote, as in `"Hey Jude" again`. That is plain text if it is one cell either way.
		if s.cellEnd(cell) < len(cell) {
			return "", false
		}
	}
	end := s.cellEnd(s.rest)
	cell, s.rest = s.rest[:end], s.rest[end:]
	return cell, true
}

func (s *splitter) cellEnd(text string) int {
	for i := range len(text) {
		if text[i] == s.separator || text[i] == '\n' {
			return i
		}
	}
	return len(text)
}

func (s *splitter) skipPadding(text string) string {
	return strings.TrimLeftFunc(text, func(r rune) bool { return r != '\n' && r != rune(s.separator) && isPadding(r) })
}

// closingQuote returns the index of the first quote that is not doubled, or -1.
func closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if text[i] != '"' {
			continue
		}
		if !strings.HasPrefix(text[i+1:], `"`) {
			return i
		}
		i++
	}
	return -1
}

// isPadding counts in the byte order mark, which lands mid-file when files are joined.
func isPadding(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' }
