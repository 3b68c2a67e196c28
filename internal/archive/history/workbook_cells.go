package history

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"pastime/internal/platform/day"
)

// readBook returns the sheets of an .xlsx that hold anything, each as the CSV that it would best be saved as.
func readBook(at place, file *io.SectionReader, z *Zip) (sheets []*table, err error) {
	if err := checkBook(at, z); err != nil {
		return nil, err
	}
	defer func() { // The library indexes by what the file says, and a job that panics would be tried for ever.
		if recover() != nil {
			err = at.fault("history.book_damaged", Args{})
		}
	}()
	book, err := excelize.OpenReader(io.NewSectionReader(file, 0, file.Size()), excelize.Options{
		UnzipSizeLimit: MaxBookBytes, UnzipXMLSizeLimit: 4 * megabyte, ShortDatePattern: "yyyy-mm-dd",
	})
	if book != nil {
		defer book.Close()
	}
	if err != nil {
		return nil, bookFault(at, err)
	}
	plainFormats(book)
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return nil, bookFault(at, err)
	}
	room := MaxTableBytes
	for _, name := range book.GetSheetList() {
		written, err := writeSheet(at, book, name, &room)
		if err != nil {
			return nil, err
		}
		if strings.Trim(written, ",\n") == "" {
			continue
		}
		visible, _ := book.GetSheetVisible(name) // It fails only for a name that writeSheet has refused.
		t := newTable(at.file+" › "+name, written)
		t.body.byRows, t.sheet = true, &sheetInfo{name: name, hidden: !visible}
		if properties.Date1904 != nil && *properties.Date1904 {
			t.sheet.shift = day.New(1904, 1, 1) - serialZero
		}
		sheets = append(sheets, t)
	}
	return sheets, nil
}

// bookFault blames the workbook, unless it was our own disk that failed.
func bookFault(at place, err error) error {
	if _, ours := errors.AsType[*fs.PathError](err); ours {
		return fmt.Errorf("unpack %s: %w", at.file, err)
	}
	return at.fault("history.book_damaged", Args{})
}

var midnight = regexp.MustCompile(`^\d{4}-\d\d-\d\d 00:00$`)

// writeSheet takes what it writes from the room that all sheets share. An empty cell takes some too.
func writeSheet(at place, book *excelize.File, name string, room *int) (string, error) {
	rows, err := book.Rows(name)
	if err != nil {
		return "", bookFault(at, err)
	}
	defer rows.Close()
	var written strings.Builder
	for rows.Next() {
		cells, err := rows.Columns()
		if err != nil {
			return "", bookFault(at, err)
		}
		before := written.Len()
		for i, cell := range cells {
			if i > 0 {
				written.WriteByte(',')
			}
			if midnight.MatchString(cell) {
				cell = cell[:len(time.DateOnly)]
			} else if strings.ContainsAny(cell, "\",;\t\r\n") {
				cell = `"` + strings.ReplaceAll(unixLines(cell), `"`, `""`) + `"`
			}
			written.WriteString(strings.ToValidUTF8(cell, "?"))
		}
		written.WriteByte('\n')
		if *room -= written.Len() - before; *room < 0 {
			return "", at.tooLarge("history.too_large", MaxTableBytes/megabyte)
		}
	}
	if err := rows.Error(); err != nil {
		return "", bookFault(at, err)
	}
	return written.String(), nil
}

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
)

// plainFormats replaces each number format with the one of its kind that loses nothing. As the sheet shows it,
// a date may lack its year or be in any order, and a number is rounded.
func plainFormats(book *excelize.File) {
	styles, codes := book.Styles, map[int]string{}
	if styles.NumFmts != nil {
		for _, format := range styles.NumFmts.NumFmt {
			codes[format.NumFmtID] = format.FormatCode
		}
	}
	if styles.NumFmts = nil; styles.CellXfs == nil {
		return
	}
	for i, style := range styles.CellXfs.Xf {
		id := *cmp.Or(style.NumFmtID, new(0))
		plain := plainBuiltIn(id)
		if code, custom := codes[id]; custom {
			plain = plainCustom(strings.ToLower(code))
		}
		styles.CellXfs.Xf[i].NumFmtID = &plain
	}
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
