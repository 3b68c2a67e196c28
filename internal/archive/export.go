package archive

import (
	"archive/zip"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"pastime/internal/account"
	"pastime/internal/archive/history"
	"pastime/internal/photo"
)

// Export writes a zip of everything that the viewer owns. The rows are read first, in one snapshot,
// so a slow download holds no connection; the photos then pass through one at a time.
func (s *Service) Export(ctx context.Context, viewer account.Viewer, w io.Writer) error {
	doc, err := selectDocument(ctx, s.db, viewer.ID)
	if err != nil {
		return err
	}
	doc.Version, doc.ExportedAt = Version, s.now().UTC()
	pictures := doc.pictures()
	stored := make([]string, len(pictures))
	for i, p := range pictures {
		stored[i], p.File, p.Thumb = p.File, fmt.Sprintf("photos/%05d.jpg", i+1), fmt.Sprintf("thumbnails/%05d.jpg", i+1)
	}

	z := zipWriter{Writer: zip.NewWriter(w), doc: doc}
	z.add(history.Manifest, zip.Deflate, doc.writeJSON)
	z.add("records.csv", zip.Deflate, doc.writeCSV)
	for i, p := range pictures {
		z.add(p.File, zip.Store, func(w io.Writer) error { return s.photos.Copy(ctx, w, stored[i], photo.Display) })
		z.add(p.Thumb, zip.Store, func(w io.Writer) error { return s.photos.Copy(ctx, w, stored[i], photo.Thumb) })
	}
	if z.err != nil {
		return z.err // Without its index, nobody takes the zip for whole.
	}
	return z.Close()
}

// zipWriter does nothing after its first error.
type zipWriter struct {
	*zip.Writer
	doc *Document
	err error
}

func (z *zipWriter) add(name string, method uint16, write func(io.Writer) error) {
	if z.err != nil {
		return
	}
	var w io.Writer
	if w, z.err = z.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: z.doc.ExportedAt}); z.err == nil {
		z.err = write(w)
	}
}

func (d *Document) writeJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(d)
}

// writeCSV starts with a byte order mark, without which Excel misreads Korean.
func (d *Document) writeCSV(w io.Writer) error {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	table := csv.NewWriter(w)
	table.UseCRLF = true
	_ = table.Write([]string{"date", "hobby", "note", "minutes", "activity", "sticker", "audience"}) // Error reports it.
	for _, h := range d.Hobbies {
		for _, r := range h.Records {
			_ = table.Write([]string{
				r.Day.String(), history.GuardCell(h.Name), history.GuardCell(r.Note), strconv.Itoa(r.Minutes),
				history.GuardCell(r.Activity), string(r.Sticker), string(r.Audience),
			})
		}
	}
	table.Flush()
	return table.Error()
}
