package history

import (
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strings"

	"golang.org/x/net/html/charset"
)

// What the library holds in memory at once is a row, a shared text, or any other part whole.
const (
	maxBookElements = 500_000 // outside rows and shared texts, and within any one of them
	maxBookDepth    = 100
)

// bookSize is what decides how much memory a workbook takes to read.
type bookSize struct {
	elements    int   // outside rows and shared texts
	widestRow   int64 // in cells
	longestText int64 // of the shared ones, in bytes. Each cell that has it gets a copy.
}

// checkBook refuses a workbook that is small and would take much memory. It also refuses XML that breaks off,
// which the library takes for the end of the sheet.
func checkBook(at place, z *Zip) error {
	if z.unpacked > MaxBookBytes {
		return at.tooLarge("history.too_large", MaxBookBytes/megabyte)
	}
	var size bookSize
	for _, name := range z.Names() {
		part, err := z.Open(name, MaxBookBytes)
		if err != nil {
			return err
		}
		err = errors.Join(size.add(xml.NewDecoder(part)), part.Close())
		switch {
		case errors.Is(err, errBookTooLarge), size.widestRow*size.longestText > MaxBookBytes:
			return at.tooLarge("history.book_too_large", 0)
		case err != nil && path.Ext(name) == ".xml" && strings.HasPrefix(name, "xl/"):
			return bookFault(at, err)
		}
	}
	return nil
}

var errBookTooLarge = errors.New("workbook too large")

func (b *bookSize) add(part *xml.Decoder) error {
	part.CharsetReader = charset.NewReaderLabel
	var depth, itemDepth, inItem int
	var cells, itemStart int64
	for {
		token, err := part.RawToken()
		if errors.Is(err, io.EOF) && depth == 0 {
			return nil
		} else if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			switch depth++; {
			case itemDepth > 0:
				if inItem++; token.Name.Local == "c" {
					cells++
				}
			case token.Name.Local == "row" && depth == 3, token.Name.Local == "si" && depth == 2:
				itemDepth, inItem, cells, itemStart = depth, 0, 0, part.InputOffset()
			default:
				b.elements++
			}
			if depth > maxBookDepth || max(inItem, b.elements) > maxBookElements {
				return errBookTooLarge
			}
		case xml.EndElement:
			if depth == itemDepth {
				if itemDepth, b.widestRow = 0, max(b.widestRow, cells); token.Name.Local == "si" {
					b.longestText = max(b.longestText, part.InputOffset()-itemStart)
				}
			}
			depth--
		}
	}
}
