package archive

import (
	"encoding/csv"
	"errors"
	"io"
	"strconv"

	"pastime/internal/archive/history"
)

// missingPhotos is in an archive only if the store had lost some of its files.
const missingPhotos = "missing-photos.csv"

func (e *export) writeRecords(w io.Writer) error {
	return writeTable(w, []string{"date", "hobby", "note", "minutes", "activity", "sticker", "audience", "amount", "unit"}, func(table *csv.Writer) error {
		for _, h := range e.hobbies {
			err := h.records.each(func(r Record) error {
				var figure string
				if r.Amount > 0 {
					figure = r.Amount.String()
				}
				return table.Write([]string{
					r.Day.String(), history.GuardCell(h.Hobby.Name), history.GuardCell(r.Note), strconv.Itoa(r.Minutes),
					history.GuardCell(r.Activity), string(r.Sticker), string(r.Audience), figure, history.GuardCell(h.Hobby.Unit),
				})
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (e *export) writeMissing(w io.Writer) error {
	return writeTable(w, []string{"date", "hobby", "description", "file"}, func(table *csv.Writer) error {
		next := 0
		return e.pictures.each(func(p storedPicture) error {
			f := e.found[next]
			display, thumb := f.paths(next)
			next++
			note := func(there bool, path string) error {
				if there {
					return nil
				}
				return table.Write([]string{p.Day, history.GuardCell(p.Hobby), history.GuardCell(p.Alt), path})
			}
			return errors.Join(note(f.display, display), note(f.thumb, thumb))
		})
	})
}

// writeTable starts with a byte order mark, without which Excel misreads Korean.
func writeTable(w io.Writer, header []string, writeRows func(*csv.Writer) error) error {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	table := csv.NewWriter(w)
	table.UseCRLF = true
	_ = table.Write(header) // Error reports it.
	if err := writeRows(table); err != nil {
		return err
	}
	table.Flush()
	return table.Error()
}
