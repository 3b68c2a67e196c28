package history

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"
)

// The ids of the number formats that cells are read in. ECMA-376, part 1, 18.8.30 lists those that are built in.
const (
	percentFormat = 10
	dateFormat    = 22 // with the time, after the ShortDatePattern
	moneyFormat   = 44
	timeFormat    = 46
	noFormat      = -1 // The library gives the stored value for an id that it does not know.
)

var (
	formatLiterals = regexp.MustCompile(`"[^"]*"|\\.|_.|\*.|\[[^\]]*\]|general`)
	formatLocale   = regexp.MustCompile(`\[\$-[^\]]*\]`)
	formatMoney    = regexp.MustCompile(`\p{Sc}|원`)
	formatQuoting  = regexp.MustCompile(`["\\]|[_*].|\[[^\]]*\]`)
	formatUnit     = regexp.MustCompile(`^(?:(?i:general)|[#0?,.]*[#0?]) *(\pL[\pL-]{0,19})\.? *(?:;|$)`)
)

// maxUnits is as many number formats as Excel keeps. The library looks through them all for each cell.
const maxUnits = 250

// plainFormats replaces each number format with the one of its kind that loses nothing. As the sheet shows it,
// a date may lack its year or be in any order, and a number is rounded. It reports false if there are too many units.
func plainFormats(book *excelize.File) bool {
	styles, custom, units := book.Styles, map[int]int{}, map[string]int{}
	if formats := styles.NumFmts; formats != nil {
		all := formats.NumFmt
		formats.NumFmt = nil
		for _, format := range all {
			id, unit := format.NumFmtID, unitIn(format.FormatCode)
			if custom[id] = plainCustom(strings.ToLower(format.FormatCode)); custom[id] != noFormat || unit == "" {
				continue
			}
			if units[unit] == 0 {
				units[unit] = noFormat - 1 - len(units)
				format.NumFmtID, format.FormatCode, format.FormatCode16 = units[unit], `0.#########"`+unit+`"`, ""
				formats.NumFmt = append(formats.NumFmt, format)
			}
			custom[id] = units[unit]
		}
	}
	if styles.CellXfs != nil {
		for i, style := range styles.CellXfs.Xf {
			id := *cmp.Or(style.NumFmtID, new(0))
			styles.CellXfs.Xf[i].NumFmtID = new(cmp.Or(custom[id], plainBuiltIn(id)))
		}
	}
	return len(units) <= maxUnits
}

// unitIn returns the word that a number format writes after a positive number, as 0.0" km" does.
func unitIn(code string) string {
	if parts := formatUnit.FindStringSubmatch(formatQuoting.ReplaceAllString(code, "")); parts != nil {
		return parts[1]
	}
	return ""
}

func plainBuiltIn(id int) int {
	in := func(first, last int) bool { return first <= id && id <= last }
	switch {
	case in(9, 10):
		return percentFormat
	case in(5, 8), id == 42, id == 44:
		return moneyFormat
	case in(18, 21), in(32, 33), in(45, 47):
		return timeFormat
	case in(14, 22), in(27, 36), in(50, 58): // The last two runs are East Asia's.
		return dateFormat
	}
	return noFormat
}

func plainCustom(code string) int {
	switch bare := formatLiterals.ReplaceAllString(code, ""); {
	case strings.ContainsAny(bare, "yd"), strings.Contains(bare, "aaa"):
		return dateFormat
	case strings.ContainsAny(bare, "hs"), strings.Contains(code, "[h"), strings.Contains(code, "[m]"), strings.Contains(code, "[mm]"):
		return timeFormat
	case strings.Contains(bare, "m"):
		return dateFormat
	case strings.Contains(bare, "%"):
		return percentFormat
	case formatMoney.MatchString(formatLocale.ReplaceAllString(code, "")):
		return moneyFormat
	}
	return noFormat
}
