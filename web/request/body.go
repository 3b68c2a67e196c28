package request

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
)

// Limits on a form, apart from its files.
const (
	MaxText  = 1 << 20
	maxParts = 1000
)

var errBadForm = fault.Field("", "error.bad_form")

// Upload bounds the files of a form. The zero Upload takes none.
type Upload struct {
	Files int
	Bytes int64 // of each
}

// File is an uploaded file. It is on disk until the request ends.
type File struct {
	*io.SectionReader
	Field, Name string
	temp        *os.File
}

// TooLarge refuses what is past a limit of whole megabytes.
func TooLarge(field string, limit int64) error {
	return &fault.Error{Kind: fault.TooLarge, Field: field, Message: "error.too_large", Limit: int(limit >> 20)}
}

// ReadBody adds the body's fields to the form, once. What arrived before a fault is kept, to be shown again.
func (r *Request) ReadBody(upload Upload) error {
	if r.read {
		return nil
	}
	r.read = true
	sent := url.Values{}
	defer func() { maps.Copy(r.Form.Values, sent) }()

	if parts, err := r.HTTP.MultipartReader(); err == nil {
		return r.readParts(parts, upload, sent)
	}
	body, readErr := io.ReadAll(io.LimitReader(r.HTTP.Body, MaxText+1))
	sent, err := url.ParseQuery(strings.ReplaceAll(string(body), ";", "%3B"))
	switch {
	case len(body) > MaxText:
		return TooLarge("", MaxText)
	case err != nil || readErr != nil:
		return errBadForm
	}
	return nil
}

// readParts reads on past a file that is refused, so that the text after it is not lost.
// The refusal waits in Err, for the handler to show beside its field.
func (r *Request) readParts(parts *multipart.Reader, upload Upload, sent url.Values) error {
	textLeft, skipLeft := int64(MaxText), int64(upload.Files)*upload.Bytes+MaxText
	for range maxParts {
		part, err := parts.NextPart()
		switch {
		case err == io.EOF: //nolint:errorlint // A wrapped EOF is a body that was cut short.
			return nil
		case err != nil:
			return errBadForm
		case part.FileName() != "":
			if err := r.keepFile(part, upload); err != nil {
				return err
			}
			skipped, _ := io.CopyN(io.Discard, part, skipLeft+1) // The next part reports a failure.
			if skipLeft -= skipped; skipLeft < 0 {
				return cmp.Or(r.refusal, TooLarge("", MaxText))
			}
			continue
		}
		value, err := io.ReadAll(io.LimitReader(part, textLeft+1))
		sent.Add(part.FormName(), string(value))
		if textLeft -= int64(len(value)); textLeft < 0 {
			return TooLarge("", MaxText)
		} else if err != nil {
			return errBadForm
		}
	}
	return errBadForm
}

func (r *Request) keepFile(part *multipart.Part, upload Upload) error {
	if upload.Files == 0 {
		return nil
	}
	if len(r.files) == upload.Files {
		r.Refuse(fault.Limit(part.FormName(), "error.too_many_files", upload.Files))
		return nil
	}
	temp, err := os.CreateTemp("", "pastime-upload")
	if err != nil {
		return err
	}
	// Without a name the file goes when it is closed, even by a crash.
	if err := os.Remove(temp.Name()); err != nil {
		return errors.Join(err, temp.Close())
	}
	size, err := io.Copy(temp, io.LimitReader(part, upload.Bytes+1))
	file := File{io.NewSectionReader(temp, 0, size), part.FormName(), part.FileName(), temp}
	r.files = append(r.files, file)
	if _, onDisk := errors.AsType[*os.PathError](err); err != nil && !onDisk {
		return errBadForm
	}
	if size > upload.Bytes {
		r.Refuse(fault.OfFile(TooLarge(part.FormName(), upload.Bytes), len(r.files), text.FileName(file.Name)))
	}
	return err
}

// Files returns the files that were sent as a field.
func (r *Request) Files(field string) (files []File) {
	for _, file := range r.files {
		if file.Field == field {
			files = append(files, file)
		}
	}
	return files
}

// FieldNames lists the fields and files that were sent.
func (r *Request) FieldNames() []string {
	names := slices.Sorted(maps.Keys(r.Form.Values))
	for _, file := range r.files {
		names = append(names, file.Field)
	}
	return names
}

// OnClose has a function called when the request has ended.
func (r *Request) OnClose(f func()) { r.closers = append(r.closers, f) }

// Close removes the uploaded files, and ends the request.
func (r *Request) Close() {
	for _, file := range r.files {
		_ = file.temp.Close() // It was only read.
	}
	for _, f := range r.closers {
		f()
	}
}

// Method returns the method that a request stands for: a form names it in "_method", and a button after that overrides it.
func (r *Request) Method() string {
	var named string
	if values := r.Form.Values["_method"]; len(values) > 0 {
		named = strings.ToUpper(values[len(values)-1])
	}
	if r.HTTP.Method == http.MethodPost && (named == http.MethodPut || named == http.MethodDelete) {
		return named
	}
	return r.HTTP.Method
}
