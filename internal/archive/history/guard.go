package history

import (
	"strings"
	"unicode/utf8"
)

// formulaStarts includes the full-width forms, which East Asian spreadsheets run too.
const formulaStarts = "=+-@\t\r\n＝＋－＠"

// GuardCell puts an apostrophe before a cell that a spreadsheet would run as a formula.
// A cell that looks guarded already gets one more, so that the plain CSV reader can undo exactly this.
func GuardCell(cell string) string {
	if needsGuard(cell) {
		return "'" + cell
	}
	return cell
}

func unguardCell(cell string) string {
	if rest, ok := strings.CutPrefix(cell, "'"); ok && needsGuard(rest) {
		return rest
	}
	return cell
}

func needsGuard(cell string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(cell, "' "))
	return strings.ContainsRune(formulaStarts, first)
}
