package history

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Manifest is the file by which our own archive is known.
const Manifest = "pastime.json"

// maxIndexBytes bounds a zip's list of entries, which is held in memory: about 300,000 photos.
const maxIndexBytes = 32 * megabyte

// Zip is the files of a zip, by their paths with forward slashes. None lies outside it, none is a link
// or an extra that a desktop added, and together they unpack to at most MaxArchiveBytes.
type Zip struct {
	files    map[string]*zip.File
	unpacked uint64
}

// OpenZip checks a zip's entries without unpacking any. The file must stay open while the Zip is used.
func OpenZip(name string, file io.ReaderAt, size int64) (*Zip, error) {
	at := place{file: name}
	if size > MaxArchiveBytes {
		return nil, at.tooLarge("history.too_large", MaxArchiveBytes/megabyte)
	}
	index := &rationed{file: file, left: maxIndexBytes}
	reader, err := zip.NewReader(index, size)
	if errors.Is(err, errRationSpent) {
		return nil, at.tooLarge("history.zip_too_many", 0)
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // add names the entry
		return nil, damaged(at, err)
	}
	index.lifted = true
	z := &Zip{files: map[string]*zip.File{}}
	for _, entry := range reader.File {
		if err := z.add(at, entry); err != nil {
			return nil, err
		}
	}
	return z, nil
}

var (
	escaping     = regexp.MustCompile(`^/|^[A-Za-z]:|(^|/)\.\.(/|$)|\x00`)
	desktopExtra = regexp.MustCompile(`(?i)(^|/)(__MACOSX/|\._|(\.DS_Store|Thumbs\.db|desktop\.ini)$)`)
)

func (z *Zip) add(at place, entry *zip.File) error {
	const encrypted = 1 // a bit of the entry's flags
	slashed := strings.ReplaceAll(entry.Name, `\`, "/")
	name := path.Clean(slashed)
	switch {
	case escaping.MatchString(slashed), entry.Mode()&fs.ModeSymlink != 0:
		return at.fault("history.zip_escapes", Args{Value: entry.Name})
	case strings.HasSuffix(slashed, "/"), entry.Mode().IsDir(), desktopExtra.MatchString(name):
		return nil
	case entry.Flags&encrypted != 0:
		return at.fault("history.zip_password", Args{})
	case z.files[name] != nil:
		return at.fault("history.zip_twice", Args{Value: name})
	case entry.UncompressedSize64 > MaxArchiveBytes-z.unpacked:
		return at.tooLarge("history.too_large", MaxArchiveBytes/megabyte)
	}
	z.files[name] = entry
	z.unpacked += entry.UncompressedSize64
	return nil
}

// Names returns the paths of the files, sorted.
func (z *Zip) Names() []string { return slices.Sorted(maps.Keys(z.files)) }

// Has reports whether there is a file with the path.
func (z *Zip) Has(name string) bool { return z.files[name] != nil }

// Open unpacks a file of at most the given number of bytes. Reading fails with a *Fault if the file is
// damaged, or as soon as it runs past the size that the zip declares for it.
func (z *Zip) Open(name string, most int64) (io.ReadCloser, error) {
	at, entry := place{file: name}, z.files[name]
	if entry == nil {
		return nil, at.fault("history.zip_missing", Args{})
	}
	if int64(entry.UncompressedSize64) > most {
		return nil, at.tooLarge("history.too_large", int(most/megabyte))
	}
	content, err := entry.Open()
	if err != nil {
		return nil, damaged(at, err)
	}
	return unpacking{content, at}, nil
}

// ReadFile returns all that Open would give.
func (z *Zip) ReadFile(name string, most int64) ([]byte, error) {
	content, err := z.Open(name, most)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	// With room for all of it and for the read that finds the end, the buffer is never copied.
	data := bytes.NewBuffer(make([]byte, 0, z.files[name].UncompressedSize64+bytes.MinRead))
	_, err = data.ReadFrom(content)
	return data.Bytes(), err
}

// find returns the paths of the files with a given name, in any folder and any case.
func (z *Zip) find(base string) (names []string) {
	for name := range z.files {
		if strings.EqualFold(path.Base(name), base) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// beside returns the folder that holds a file as a Zip of its own, which undoes any repacking.
// The file's name there is in lower case, however it was spelt.
func (z *Zip) beside(name string) *Zip {
	folder, base := path.Split(name)
	inner := &Zip{files: map[string]*zip.File{}}
	for other, entry := range z.files {
		if rest, ok := strings.CutPrefix(other, folder); ok {
			if rest == base {
				rest = strings.ToLower(base)
			}
			inner.files[rest] = entry
			inner.unpacked += entry.UncompressedSize64
		}
	}
	return inner
}

type unpacking struct {
	io.ReadCloser
	at place
}

func (u unpacking) Read(p []byte) (int, error) {
	n, err := u.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(u.at, err)
	}
	return n, err
}

// damaged blames the zip, unless it was our own disk that failed.
func damaged(at place, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Op == "read" {
		return fmt.Errorf("unpack %s: %w", at.file, err)
	}
	return at.fault("history.zip_damaged", Args{})
}

var errRationSpent = errors.New("read past the ration")

// rationed is a file of which only so many bytes may be read, until the ration is lifted.
type rationed struct {
	file   io.ReaderAt
	left   int64
	lifted bool
}

func (r *rationed) ReadAt(p []byte, offset int64) (int, error) {
	if !r.lifted {
		if r.left -= int64(len(p)); r.left < 0 {
			return 0, errRationSpent
		}
	}
	return r.file.ReadAt(p, offset)
}
