package backup

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"pastime/internal/platform/day"
	"pastime/internal/platform/disk"
)

// The site's own backups are named KIND-DETAIL-SITE.zip, and it drops none that bears another site's id.
const (
	nightlyPrefix = "nightly-"
	upgradePrefix = "before-upgrade-"
	lockName      = ".lock"
)

// Folder is where the site keeps the backups that it makes by itself.
type Folder struct {
	*Service
	Dir          string
	Outside      bool // Dir is not in the data folder, so it may be on a disk of its own
	Keep         int  // nights; 0 makes none
	KeepAsBefore bool // if the last run kept more, so does this one; for a command that may lack the site's settings
	Log          *slog.Logger
	Calendar     day.Calendar // the site's
}

// Saved is a backup in the folder.
type Saved struct {
	Manifest
	Name string
}

func (s Saved) nightly() bool { return strings.HasPrefix(s.Name, nightlyPrefix) }

// List returns this site's backups that can be opened, the newest first.
func (f Folder) List(ctx context.Context) ([]Saved, error) {
	site, err := selectSite(ctx, f.db)
	if err != nil {
		return nil, err
	}
	var list []Saved
	err = f.each(func(name string, archive *zip.Reader) {
		saved := Saved{Name: name}
		if isOurs(name, site.ID) && readJSON(archive, manifestName, &saved.Manifest) == nil {
			list = append(list, saved)
		}
	})
	slices.SortFunc(list, func(a, b Saved) int { return b.Created.Compare(a.Created) })
	return list, err
}

// Latest returns the path of the newest nightly backup of any site, or nothing. It needs no database.
func (f Folder) Latest() (path string, err error) {
	err = f.each(func(name string, _ *zip.Reader) {
		if strings.HasPrefix(name, nightlyPrefix) { // Their names sort by time.
			path = filepath.Join(f.Dir, name)
		}
	})
	return path, err
}

func isOurs(name, site string) bool {
	stem, _, _ := strings.Cut(name, ".")
	return (strings.HasPrefix(name, nightlyPrefix) || strings.HasPrefix(name, upgradePrefix)) && strings.HasSuffix(stem, "-"+site)
}

// pool returns the shared photos, knowing of those that any backup in the folder names, whichever site made it.
func (f Folder) pool() (*pool, error) {
	known := digests{}
	err := f.each(func(_ string, archive *zip.Reader) {
		var named digests
		if readJSON(archive, poolList, &named) == nil {
			maps.Copy(known, named)
		}
	})
	return poolIn(f.Dir, known), err
}

// each visits the zip files. It passes over a damaged one, which nothing can restore. A nightly backup that it
// merely cannot read just now is an error, as its photos would be taken for unused.
func (f Folder) each(visit func(name string, archive *zip.Reader)) error {
	entries, err := os.ReadDir(f.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("list the backups: %w", err)
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".zip" {
			continue
		}
		archive, err := zip.OpenReader(filepath.Join(f.Dir, entry.Name()))
		if _, unread := errors.AsType[*fs.PathError](err); unread && !errors.Is(err, fs.ErrNotExist) && strings.HasPrefix(entry.Name(), nightlyPrefix) {
			return fmt.Errorf("list the backups: %w", err)
		} else if err != nil {
			continue
		}
		visit(entry.Name(), &archive.Reader)
		_ = archive.Close() // It was only read.
	}
	return nil
}

// withLock makes the folder, and runs work while no other site or instance writes to it.
func (f Folder) withLock(ctx context.Context, work func(site string) error) error {
	site, err := selectSite(ctx, f.db)
	if err != nil {
		return err
	}
	if err := disk.MakeFolder(f.Dir); err != nil {
		return fmt.Errorf("make the folder for backups: %w", err)
	}
	lock, err := os.OpenFile(filepath.Join(f.Dir, lockName), os.O_RDWR|os.O_CREATE|unix.O_NOFOLLOW, 0o600)
	if err != nil {
		return fmt.Errorf("lock the folder for backups: %w", err)
	}
	defer lock.Close()
	disk.InheritOwner(lock)
	for {
		if err := unix.Flock(int(lock.Fd()), unix.LOCK_EX|unix.LOCK_NB); err == nil {
			break
		} else if !errors.Is(err, unix.EWOULDBLOCK) {
			return fmt.Errorf("lock the folder for backups: %w", err)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Second):
		}
	}
	if err := removeDrafts(f.Dir, func(name string) bool { return isOurs(name, site.ID) }); err != nil {
		return err
	}
	return work(site.ID)
}
