package local

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
)

// plainPath matches a folder that can stand in a URL as it is (a comma would
// split PostgreSQL's host list) and that leaves room for the longest socket
// name within macOS's 103 bytes and Linux's 107.
var plainPath = regexp.MustCompile(`^[\w./-]{1,80}$`)

// shortName returns a plain path to dir, which is good until release is called.
func shortName(dir string) (name string, release func() error, err error) {
	switch {
	case plainPath.MatchString(dir):
		return dir, func() error { return nil }, nil
	case runtime.GOOS == "linux":
		return descriptorName(dir)
	default:
		return linkName(dir)
	}
}

// descriptorName leaves nothing on disk. It names the process by id rather
// than as "self", so that a URL also works in a child process.
func descriptorName(dir string) (string, func() error, error) {
	file, err := os.Open(filepath.Clean(dir))
	if err != nil {
		return "", nil, err
	}
	return fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), file.Fd()), file.Close, nil
}

func linkName(dir string) (string, func() error, error) {
	temp, err := os.MkdirTemp("", "pastime")
	if err != nil {
		return "", nil, err
	}
	release := func() error { return os.RemoveAll(temp) }
	link := filepath.Join(temp, "d")
	if err := os.Symlink(dir, link); err != nil {
		return "", nil, errors.Join(err, release())
	}
	return link, release, nil
}

// homePath is how a server names its own folder. On Linux that is through the
// descriptor it inherits, which works below parents that its user cannot enter.
func (f *folder) homePath(home string) string {
	if runtime.GOOS == "linux" {
		return "/proc/self/fd/3"
	}
	return filepath.Join(f.path, home)
}
