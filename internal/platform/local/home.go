package local

import (
	"fmt"
	"io/fs"
	"slices"
	"syscall"
)

// makeHome makes a server's folder, which only user (nil: this process's) may enter.
func (f *folder) makeHome(name string, user *syscall.Credential) error {
	if err := f.root.MkdirAll(name, 0o700); err != nil {
		return err
	}
	if err := f.root.Chmod(name, 0o700); err != nil || user == nil {
		return err
	}
	info, err := f.root.Stat(name)
	if err != nil {
		return err
	}
	if uid, _ := ownerOf(info); uid == user.Uid {
		return nil
	}
	return f.handOver(name, user)
}

// handOver gives a tree to user, the top last, so that an interrupted
// hand-over is taken up again at the next start.
func (f *folder) handOver(top string, user *syscall.Credential) error {
	var names []string
	err := fs.WalkDir(f.root.FS(), top, func(name string, _ fs.DirEntry, err error) error {
		names = append(names, name)
		return err
	})
	if err != nil {
		return err
	}
	for _, name := range slices.Backward(names) {
		if err := f.root.Lchown(name, int(user.Uid), int(user.Gid)); err != nil {
			return fmt.Errorf("hand the data to user %d: %w", user.Uid, err)
		}
	}
	return nil
}
