package main

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"time"

	"pastime/internal/archive"
	"pastime/internal/archive/history"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/record"
)

const (
	importedHobbies = 100
	firstImported   = day.Date(10_000)
	previewsAtOnce  = 3 // as from someone who reloads a slow page
)

// words returns so many bytes of made-up words.
func words(n int) string {
	const letters = "abcdefghijklmnopqrstuvwxyz     "
	text := bytes.Repeat([]byte{'a'}, n)
	for i := 1; i < n-1; i++ {
		text[i] = letters[rand.IntN(len(letters))]
	}
	return string(text)
}

func (s *stage) tableImport(ctx context.Context) (burden, error) {
	return s.importBurden(ctx, func(w io.Writer) error {
		_, err := io.WriteString(w, "date,hobby,note\n")
		for i := 0; i < history.MaxRows && err == nil; i++ {
			_, err = fmt.Fprintf(w, "%s,Hobby %02d,%s\n", firstImported+day.Date(i/importedHobbies), i%importedHobbies, words(83))
		}
		return err
	})
}

func (s *stage) notesImport(ctx context.Context) (burden, error) {
	records := make([]archive.Record, 10_300)
	for i := range records {
		records[i].Note = words(record.MaxNote)
	}
	return s.importBurden(ctx, func(w io.Writer) error { return writeArchive(w, records, nil) })
}

// swellingImport lists millions of hobbies in two bytes each.
func (s *stage) swellingImport(ctx context.Context) (burden, error) {
	who, err := s.newMember(ctx)
	file, fileErr := s.newForm("file", func(w io.Writer) error {
		z := zip.NewWriter(w)
		entry, err := z.Create(history.Manifest)
		if err == nil {
			_, err = io.WriteString(entry, `{"version":1,"hobbies":[`+strings.Repeat("0,", 9_000_000)+`0]}`)
		}
		return errors.Join(err, z.Close())
	})
	errand, errandErr := s.smallImport()
	upload := call{method: http.MethodPost, path: "/settings/import", cookie: who.cookie, form: file, status: http.StatusRequestEntityTooLarge}
	return burden{work: s.asks(upload), errand: errand}, errors.Join(err, fileErr, errandErr)
}

func (s *stage) photosImport(ctx context.Context) (burden, error) {
	var photo bytes.Buffer
	if err := cameraJPEG(1600, 1200, 24)(&photo); err != nil {
		return burden{}, err
	}
	records := make([]archive.Record, 2_000_000_000/photo.Len())
	for i := range records {
		name := fmt.Sprintf("photos/%d.jpg", i)
		records[i].Photos = []archive.Picture{{File: name, Thumb: name}}
	}
	return s.importBurden(ctx, func(w io.Writer) error { return writeArchive(w, records, photo.Bytes()) })
}

// writeArchive makes the records the days of one hobby, and gives each of their photos the same bytes.
func writeArchive(w io.Writer, records []archive.Record, photo []byte) error {
	z := zip.NewWriter(w)
	add := func(name string, content []byte) error {
		entry, err := z.CreateHeader(&zip.FileHeader{Name: name})
		if err == nil {
			_, err = entry.Write(content)
		}
		return err
	}
	for i := range records {
		r := &records[i]
		r.Day, r.Sticker, r.Audience = day.Date(1+i), record.Stickers[0], hobby.Private
		for _, p := range r.Photos {
			if err := add(p.File, photo); err != nil {
				return err
			}
		}
	}
	manifest, err := json.Marshal(archive.Document{Version: archive.Version, Hobbies: []archive.Hobby{{
		Name: "Diary", Category: hobby.Other, Colour: hobby.Colours[0], Audience: hobby.Private,
		Targets: []hobby.Target{{Rhythm: hobby.Rhythm{PerWeek: hobby.Daily}}}, Records: records,
	}}})
	return errors.Join(err, add(history.Manifest, manifest), z.Close())
}

func (s *stage) importBurden(ctx context.Context, write func(io.Writer) error) (burden, error) {
	who, err := s.newMember(ctx)
	file, fileErr := s.newForm("file", write)
	errand, errandErr := s.smallImport()
	work := func(ctx context.Context) error {
		path, err := s.preview(ctx, who, file, previewsAtOnce)
		if err != nil {
			return err
		}
		return s.confirm(ctx, who, path)
	}
	return burden{work: work, errand: errand}, errors.Join(err, fileErr, errandErr)
}

// smallImport has someone else upload and preview a file of one row.
func (s *stage) smallImport() (errand func(context.Context) error, err error) {
	file, err := s.newForm("file", func(w io.Writer) error {
		_, err := io.WriteString(w, "date,hobby\n2020-01-01,Chess\n")
		return err
	})
	return func(ctx context.Context) error {
		_, err := s.preview(ctx, s.veterans[1], file, 1)
		return err
	}, err
}

// preview uploads a file, looks at it some times at once, and returns its page's path.
func (s *stage) preview(ctx context.Context, who member, file form, times int) (string, error) {
	sent, err := s.ask(ctx, call{
		method: http.MethodPost, path: "/settings/import", cookie: who.cookie, form: file,
		status: http.StatusSeeOther, location: "/settings/import/",
	})
	if err != nil {
		return "", err
	}
	look := call{path: sent.header.Get("Location"), cookie: who.cookie, status: http.StatusOK, marks: []mark{{"data-planned", 1}}}
	return look.path, s.asks(slices.Repeat([]call{look}, times)...)(ctx)
}

// confirm ticks every hobby, and waits until the import is done.
func (s *stage) confirm(ctx context.Context, who member, path string) error {
	var ticks []string
	for i := range importedHobbies {
		ticks = append(ticks, fmt.Sprint("hobby=", i))
	}
	_, err := s.ask(ctx, call{
		method: http.MethodPost, path: path + "?" + strings.Join(ticks, "&"), cookie: who.cookie, status: http.StatusSeeOther, location: path,
	})
	for err == nil {
		var page answer
		page, err = s.ask(ctx, call{path: path, cookie: who.cookie, status: http.StatusOK, lacks: `data-import="failed"`})
		if err != nil || bytes.Contains(page.body, []byte(`data-import="done"`)) {
			break
		}
		err = pause(ctx, time.Second)
	}
	return err
}
