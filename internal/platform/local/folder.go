package local

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// folder is the data folder. Every access goes through root, so that a link
// planted by a server's user cannot lead the superuser out of it.
type folder struct {
	path     string // absolute
	root     *os.Root
	uid, gid uint32 // its owner
}

func openFolder(dir string) (*folder, error) {
	if dir == "" {
		return nil, errors.New("no data folder is set")
	}
	path, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(path)
	if err != nil {
		return nil, err
	}
	uid, gid := ownerOf(info)
	return &folder{path: path, root: root, uid: uid, gid: gid}, nil
}

// openFile opens or creates a private file. What root creates goes to the
// folder's owner, who would otherwise be locked out by one run under sudo.
func (f *folder) openFile(name string, flag int) (*os.File, error) {
	file, err := f.root.OpenFile(name, flag|os.O_CREATE, 0o600)
	if err == nil && os.Geteuid() == 0 {
		// A file system without owners refuses, and locks nobody out.
		_ = file.Chown(int(f.uid), int(f.gid))
	}
	return file, err
}

func (f *folder) writeFile(name, text string) error {
	file, err := f.openFile(name, os.O_WRONLY|os.O_TRUNC)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

// rename renames within one folder, in a way that survives a power cut.
func (f *folder) rename(from, to string) error {
	if err := f.root.Rename(from, to); err != nil {
		return err
	}
	parent, err := f.root.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	return errors.Join(parent.Sync(), parent.Close())
}

func ownerOf(info fs.FileInfo) (uid, gid uint32) {
	stat := info.Sys().(*syscall.Stat_t)
	return stat.Uid, stat.Gid
}
