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
	"strings"
	"time"

	"pastime/internal/platform/postgres"
)

// A backup is a zip archive whose comment, which is the file's last bytes, is the SHA-256 of all before it.
const (
	manifestName = "manifest.json"
	tablesFolder = "tables/" // in COPY's text format
	photosFolder = "photos/"
	poolList     = "pooled-photos.json"
	problemList  = "problems.txt"
	sealSize     = 2 * sha256.Size // in hex
)

// The formats.
const (
	selfContained = 1 // the photos are in the file
	withPool      = 2 // they are in the pool beside it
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
	Photos    int              `json:"photos"`                   // files: a photo has several sizes
	Missing   int              `json:"missing_photos,omitempty"` // files that the rows name, and that could not be copied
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
	err = readJSON(from.archive, manifestName, &from.Manifest)
	switch {
	case from.Format > withPool:
		return ErrNewer
	case err != nil || from.Format < selfContained:
		return ErrDamaged
	}
	return use(from)
}

func readJSON[T Manifest | digests](archive *zip.Reader, name string, into *T) error {
	data, err := fs.ReadFile(archive, name)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// checkEntries unpacks every entry, which compares it with the checksum of what was handed to the archive.
func (s source) checkEntries() error {
	for _, entry := range s.archive.File {
		content, err := entry.Open()
		if err == nil {
			_, err = io.Copy(io.Discard, content)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", entry.Name, err)
		}
	}
	return nil
}

// mayReplace reports whether the file at path is no backup, one that the site made, or the one that it was restored from.
// Any other may hold what the site lacks, even if the site is a copy of the one that made it.
func (s site) mayReplace(path string) bool {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return true
	}
	defer archive.Close()
	row, _ := fs.ReadFile(archive, tablesFolder+"site")
	id, _, _ := strings.Cut(strings.TrimSpace(string(row)), "\t")
	return id == "" || id == s.ID || archive.Comment == s.RestoredFrom
}

// Check refuses a file that no site could be restored from.
func Check(path string) error {
	return readFile(path, func(source) error { return nil })
}
