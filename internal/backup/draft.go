package backup

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/dustin/go-humanize"

	"pastime/internal/platform/disk"
)

const (
	draftSuffix  = ".partial"
	measureEvery = 1 << 20 // bytes
)

// ErrNoRoom stops a backup that would leave the database no room to work in.
var ErrNoRoom = errors.New("there is not enough room on the disk")

// draft is a backup that is being written: a temporary file, which only its owner can read.
type draft struct {
	archive *zip.Writer
	file    *os.File
	space   func(path string) (disk.Space, error)
	allowed int // bytes that may be written before the disk is measured again
}

func newDraft(path string, space func(string) (disk.Space, error)) (*draft, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", path)
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*"+draftSuffix)
	if err != nil {
		return nil, fmt.Errorf("start a backup: %w", err)
	}
	disk.InheritOwner(file)
	d := &draft{file: file, space: space}
	d.archive = zip.NewWriter(d)
	return d, nil
}

// Write is how the archive reaches the file. It stops short of the disk's reserve.
func (d *draft) Write(p []byte) (int, error) {
	if d.allowed -= len(p); d.allowed < 0 {
		if err := d.requireRoom(int64(len(p)) + measureEvery); err != nil {
			return 0, err
		}
		d.allowed = measureEvery
	}
	return d.file.Write(p)
}

func (d *draft) requireRoom(bytes int64) error {
	dir := filepath.Dir(d.file.Name())
	space, err := d.space(dir)
	if err == nil && space.Spare() < bytes {
		return fmt.Errorf("%w: %s has %s free, and needs %s more", ErrNoRoom, dir,
			humanize.Bytes(uint64(space.Free)), humanize.Bytes(uint64(bytes-space.Spare())))
	}
	return err
}

func writeJSON[T Manifest | digests](archive *zip.Writer, name string, value T) error {
	entry, err := archive.Create(name)
	if err != nil {
		return err
	}
	return json.NewEncoder(entry).Encode(value)
}

// publish seals the draft, reads it back as a restore would, and only then gives it its name.
func (d *draft) publish(m Manifest, path string) error {
	if err := d.seal(m); err != nil {
		return fmt.Errorf("finish the backup: %w", err)
	}
	if err := readFile(d.file.Name(), source.checkEntries); err != nil {
		return fmt.Errorf("check the backup: %w", err)
	}
	if err := os.Rename(d.file.Name(), path); err != nil {
		return err
	}
	return disk.SyncFolder(filepath.Dir(path))
}

func (d *draft) seal(m Manifest) error {
	if err := writeJSON(d.archive, manifestName, m); err != nil {
		return err
	}
	if err := errors.Join(d.archive.SetComment(strings.Repeat("0", sealSize)), d.archive.Close()); err != nil {
		return err
	}
	seal, at, err := sealOf(d.file)
	if err == nil {
		_, err = d.file.WriteAt([]byte(seal), at)
	}
	return errors.Join(err, d.file.Sync())
}

// discard removes the draft, unless it has been published.
func (d *draft) discard() { _, _ = d.file.Close(), os.Remove(d.file.Name()) }

var draftName = regexp.MustCompile(`^(.+)\.\d+` + regexp.QuoteMeta(draftSuffix) + `$`)

// removeDrafts removes what killed backups left in a folder, for those that were to get a name that is ours.
func removeDrafts(dir string, ours func(name string) bool) error {
	entries, _ := os.ReadDir(dir) // If the folder cannot be used, starting the backup says why.
	for _, entry := range entries {
		if match := draftName.FindStringSubmatch(entry.Name()); match != nil && ours(match[1]) {
			if err := os.Remove(filepath.Join(dir, entry.Name())); err != nil {
				return fmt.Errorf("remove an unfinished backup: %w", err)
			}
		}
	}
	return nil
}
