// Package disk makes private folders, and says how much room a file system has.
package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// MakeFolder is os.MkdirAll for folders that only their owner may enter.
func MakeFolder(path string) error {
	err := os.Mkdir(path, 0o700)
	if parent := filepath.Dir(path); errors.Is(err, fs.ErrNotExist) && parent != path {
		if err = MakeFolder(parent); err == nil {
			err = os.Mkdir(path, 0o700)
		}
	}
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	folder, err := os.OpenFile(path, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return err
	}
	InheritOwner(folder)
	return folder.Close()
}

// InheritOwner gives what root has just made to the owner of the folder that holds it.
// One command under sudo would otherwise lock the site out of its own files.
func InheritOwner(made *os.File) {
	if os.Geteuid() != 0 {
		return
	}
	if info, err := os.Stat(filepath.Dir(made.Name())); err == nil {
		owner := info.Sys().(*syscall.Stat_t)
		_ = made.Chown(int(owner.Uid), int(owner.Gid)) // A file system without owners refuses, and locks nobody out.
	}
}

// SyncFolder makes the names in a folder survive a power cut.
func SyncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
