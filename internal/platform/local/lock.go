package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// hold takes the named lock until Close, or returns refusal when it is still
// taken after wait.
func (s *Servers) hold(ctx context.Context, name string, wait time.Duration, refusal error) (*os.File, error) {
	var lock *os.File
	err := retry(ctx, wait, func(context.Context) (err error) {
		lock, err = s.folder.tryLock(name, unix.LOCK_EX)
		return err
	})
	if errors.Is(err, errNotYet) {
		return nil, refusal
	}
	if err != nil {
		return nil, err
	}
	s.onClose(lock.Close)
	return lock, nil
}

// tryLock returns the named file locked, or errNotYet. The kernel releases the
// lock when the last process with that open file is gone, so none is ever stale.
func (f *folder) tryLock(name string, how int) (*os.File, error) {
	file, err := f.openFile(name, os.O_RDWR)
	if err != nil {
		return nil, err
	}
	if err := flock(file, how|unix.LOCK_NB); err != nil {
		_ = file.Close()
		return nil, err
	}
	return file, nil
}

func flock(file *os.File, how int) error {
	for {
		switch err := unix.Flock(int(file.Fd()), how); {
		case err == nil:
			return nil
		case errors.Is(err, unix.EWOULDBLOCK):
			return fmt.Errorf("%w: %s is taken", errNotYet, file.Name())
		case !errors.Is(err, unix.EINTR):
			return fmt.Errorf("lock %s: %w", file.Name(), err)
		}
	}
}
