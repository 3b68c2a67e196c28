package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"os"
)

const formBoundary = "pastime-speed-7d0c41b96e25a8f3"

// form is the path of a multipart body. It is kept on disk, as the largest is two gigabytes.
type form string

// newForm returns a form with one file.
func (s *stage) newForm(field string, write func(io.Writer) error) (form, error) {
	file, err := os.CreateTemp(s.dir, "form")
	if err != nil {
		return "", err
	}
	defer file.Close()
	out := bufio.NewWriter(file)
	parts := multipart.NewWriter(out)
	if err := parts.SetBoundary(formBoundary); err != nil {
		return "", err
	}
	part, err := parts.CreateFormFile(field, "file")
	if err != nil {
		return "", err
	}
	return form(file.Name()), errors.Join(write(part), parts.Close(), out.Flush())
}

// send ends the head of a request, and writes the body.
func (f form) send(w io.Writer, head []byte) error {
	file, err := os.Open(string(f))
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%sContent-Type: multipart/form-data; boundary=%s\r\nContent-Length: %d\r\n\r\n", head, formBoundary, info.Size())
	if err == nil {
		_, err = io.Copy(w, file)
	}
	return err
}
