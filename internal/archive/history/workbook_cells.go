package history

import (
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
	if !plainFormats(book) {
		return nil, at.tooLarge("history.book_too_large", 0)
	}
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
