package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// Space is the size of a file system, and what an ordinary user may still write to it, in bytes.
type Space struct{ Total, Free int64 }

// Spare returns what may be written without using up the reserve that the database needs
// to go on: a gigabyte, or a tenth of a small disk. It is negative once that is in use.
func (s Space) Spare() int64 { return s.Free - min(1<<30, s.Total/10) }

// SpaceAt measures the file system that holds path, or would hold it.
func SpaceAt(path string) (Space, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(path, &stat)
	if parent := filepath.Dir(path); errors.Is(err, fs.ErrNotExist) && parent != path {
		return SpaceAt(parent)
	} else if err != nil {
		return Space{}, fmt.Errorf("measure the free space in %s: %w", path, err)
	}
	block := uint64(stat.Bsize)
	return Space{Total: int64(stat.Blocks * block), Free: int64(stat.Bavail * block)}, nil
}
