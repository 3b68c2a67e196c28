package backup

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"pastime/internal/platform/postgres"
)

// A backup is a zip archive whose comment, which is the file's last bytes, is the SHA-256 of all before it.
const (
	format       = 1
	manifestName = "manifest.json"
	tablesFolder = "tables/" // in COPY's text format
	photosFolder = "photos/"
	sealSize     = 2 * sha256.Size // in hex
)

// Why a file is refused.
var (
	ErrDamaged = errors.New("the file is damaged, or is not a Pastime backup")
	ErrNewer   = errors.New("a newer Pastime wrote this backup: restore it with that one")
)

// Manifest says what a backup holds.
type Manifest struct {
	Format    int              `json:"format"`
	Created   time.Time        `json:"created"`
	Schema    postgres.Version `json:"schema"`
	Tables    []Table          `json:"tables"`
	Sequences []Sequence       `json:"sequences"`
	Photos    int              `json:"photos"` // files: a photo has several sizes
}

// Table is a table and the columns that were copied.
type Table struct {
	Name    string   `json:"name"`
	Columns []string `json:"columns"`
	Rows    int64    `json:"rows"`
}

// Sequence is the last number that a sequence gave out.
type Sequence struct {
	Name string `json:"name"`
	Last int64  `json:"last"`
}

// Rows returns how many rows a table had.
func (m Manifest) Rows(table string) int64 {
	for _, t := range m.Tables {
		if t.Name == table {
			return t.Rows
		}
	}
	return 0
}

// writeFile fills a temporary file, which only its owner can read, and renames it.
func writeFile(path string, fill func(*zip.Writer) (Manifest, error)) (Manifest, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return Manifest{}, fmt.Errorf("%s is not a plain file", path)
	}
	temp, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.partial")
	if err != nil {
		return Manifest{}, err
	}
	archive := zip.NewWriter(temp)
	m, err := fill(archive)
	if err == nil {
		err = finish(archive, temp, m)
	}
	if err = errors.Join(err, temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		return m, errors.Join(err, os.Remove(temp.Name()))
	}
	return m, nil
}

func finish(archive *zip.Writer, file *os.File, m Manifest) error {
	entry, err := archive.Create(manifestName)
	if err != nil {
		return err
	}
	if err := errors.Join(json.NewEncoder(entry).Encode(m), archive.SetComment(strings.Repeat("0", sealSize)), archive.Close()); err != nil {
		return err
	}
	seal, at, err := sealOf(file)
	if err == nil {
		_, err = file.WriteAt([]byte(seal), at)
	}
	return errors.Join(err, file.Sync())
}

// sealOf returns the seal that a file should end with, and where that starts.
func sealOf(file *os.File) (seal string, at int64, err error) {
	info, err := file.Stat()
	if err != nil {
		return "", 0, err
	}
	sum, at := sha256.New(), max(0, info.Size()-sealSize)
	_, err = io.Copy(sum, io.NewSectionReader(file, 0, at))
	return hex.EncodeToString(sum.Sum(nil)), at, err
}

// source is a backup that has been checked to its last byte.
type source struct {
	Manifest
	archive *zip.Reader
}

func readFile(path string, use func(source) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	seal, at, err := sealOf(file)
	if err != nil {
		return err
	}
	var from source
	if from.archive, err = zip.NewReader(file, at+sealSize); err != nil || from.archive.Comment != seal {
		return ErrDamaged
	}
	manifest, err := fs.ReadFile(from.archive, manifestName)
	if err == nil {
		err = json.Unmarshal(manifest, &from.Manifest)
	}
	switch {
	case from.Format > format:
		return ErrNewer
	case err != nil || from.Format != format:
		return ErrDamaged
	}
	return use(from)
}
