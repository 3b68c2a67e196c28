package history

import (
	"slices"
	"strings"

	"pastime/internal/platform/ngram"
)

// How far into a file its header may lie.
const (
	headerLines = 100
	headerBytes = 64 << 10
)

const separators = ",;\t"

// findHeader looks for the line that has all the columns, under any title and with any separator.
// If there is one, the table's body becomes what follows it.
func (t *table) findHeader(columns ...string) bool {
	return t.findHeaderWhere(func(keys []string) bool {
		return !slices.ContainsFunc(columns, func(column string) bool { return !slices.Contains(keys, column) })
	})
}

func (t *table) findHeaderWhere(fits func(keys []string) bool) bool {
	offset, number := 0, t.body.line
	for line := range strings.Lines(t.body.rest) {
		if offset += len(line); offset > headerBytes || number > headerLines {
			break
		}
		for _, separator := range []byte(separators) {
			titles, _ := (&splitter{rest: line, separator: separator}).row(nil)
			if fits(columnKeys(withoutPadding(titles))) {
				t.setHeader(titles, line, number, splitter{rest: t.body.rest[offset:], separator: separator, line: number + 1, byRows: t.body.byRows})
				return true
			}
		}
		number++
	}
	return false
}

func (t *table) setHeader(titles []string, written string, line int, body splitter) {
	t.titles, t.keys, t.header, t.headerLine, t.body = titles, columnKeys(withoutPadding(titles)), written, line, body
}

// withoutPadding drops the empty titles with which a spreadsheet has filled a header past any that could be in use.
func withoutPadding(titles []string) []string {
	for len(titles) > maxTitles && titles[len(titles)-1] == "" {
		titles = titles[:len(titles)-1]
	}
	return titles
}

// assumeHeader names the columns of a table that has no header and starts each row with a date.
func (t *table) assumeHeader(titles ...string) {
	t.titles, t.keys, t.body.separator = titles, columnKeys(titles), ','
	if i := strings.IndexAny(t.body.rest, separators); i >= 0 {
		t.body.separator = t.body.rest[i]
	}
}

var titleNoise = strings.NewReplacer(" ", "", "_", "", "-", "", "?", "")

// columnKeys returns titles without their differences of spelling.
func columnKeys(titles []string) []string {
	keys := make([]string, len(titles))
	for i, title := range titles {
		if keys[i] = titleNoise.Replace(ngram.Fold(title)); keys[i] == "notes" {
			keys[i] = "note"
		}
	}
	return keys
}

func (t *table) missing(column string) error {
	return place{t.file, t.headerLine}.fault("history.missing_column", Args{Name: column})
}
