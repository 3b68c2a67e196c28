package archive

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
)

// writeManifest writes what encoding a whole Document would, with one row in memory at a time.
func (e *export) writeManifest(w io.Writer) error {
	out, pictures, doc := &jsonWriter{Writer: bufio.NewWriter(w)}, pictureNamer{found: e.found}, e.Document
	if doc.Avatar != nil {
		if named := pictures.name(*doc.Avatar); len(named) == 0 {
			doc.Avatar = nil
		} else {
			doc.Avatar = &named[0]
		}
	}
	err := writeObject(out, doc,
		jsonList{"hobbies", func(next func()) error { return e.writeHobbies(out, &pictures, next) }},
		spooled(out, "reactions", e.reactions), spooled(out, "comments", e.comments),
		spooled(out, "follows", e.follows), spooled(out, "blocks", e.blocks), spooled(out, "bookmarks", e.bookmarks))
	if err != nil {
		return err
	}
	_ = out.WriteByte('\n') // Flush reports it.
	return out.Flush()
}

func (e *export) writeHobbies(out *jsonWriter, pictures *pictureNamer, nextHobby func()) error {
	for _, h := range e.hobbies {
		records := jsonList{"records", func(next func()) error {
			return h.records.each(func(r Record) error {
				next()
				r.Photos = pictures.name(r.Photos...)
				return writeObject(out, r)
			})
		}}
		nextHobby()
		if err := writeObject(out, h.Hobby, spooled(out, "targets", h.targets), spooled(out, "pauses", h.pauses), records); err != nil {
			return err
		}
	}
	return nil
}

// jsonList is a field whose items are written one by one. write calls next before each.
type jsonList struct {
	name  string
	write func(next func()) error
}

func spooled[T any](out *jsonWriter, name string, rows list[T]) jsonList {
	return jsonList{name, func(next func()) error {
		return rows.each(func(row T) error {
			next()
			return writeObject(out, row)
		})
	}}
}

// jsonWriter has one buffer for all of the objects that it encodes.
type jsonWriter struct {
	*bufio.Writer
	encoded bytes.Buffer
}

// writeObject encodes a struct, and puts the lists in place of its nil fields of the same names, which are in the same order.
// No text can be mistaken for such a field, as a quote within a text is escaped.
func writeObject[T any](out *jsonWriter, object T, lists ...jsonList) error {
	out.encoded.Reset()
	encoder := json.NewEncoder(&out.encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(object); err != nil {
		return err
	}
	rest := bytes.TrimSpace(out.encoded.Bytes())
	if len(lists) > 0 {
		rest = bytes.Clone(rest) // The lists' items are about to use the buffer.
	}
	for _, l := range lists {
		before, after, ok := bytes.Cut(rest, []byte(`"`+l.name+`":null`))
		if !ok {
			return fmt.Errorf("%T has no place for %s", object, l.name)
		}
		// After a failed write, every later one fails too, so only the last is checked.
		_, _ = fmt.Fprintf(out, `%s"%s":[`, before, l.name)
		separator := ""
		if err := l.write(func() { _, _ = out.WriteString(separator); separator = "," }); err != nil {
			return err
		}
		_ = out.WriteByte(']')
		rest = after
	}
	_, err := out.Write(rest)
	return err
}
