package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
)

// ErrFolderGone stops a backup that would go to the disk under a mount point.
var ErrFolderGone = errors.New("the folder that got the last backup is gone: mount its disk, or make the folder again")

// Nightly makes a backup, checks it, and then drops the ones that it makes needless. A site with no account makes none.
func (f Folder) Nightly(ctx context.Context) error {
	if used, err := hasAccounts(ctx, f.db); err != nil || !used {
		return err
	}
	if f.Keep == 0 {
		f.Log.Info("no backup is made, as PASTIME_BACKUP_KEEP is 0")
		return nil
	}
	last, err := selectSite(ctx, f.db)
	if err != nil {
		return err
	}
	if _, err := os.Stat(f.Dir); errors.Is(err, fs.ErrNotExist) && f.Dir == last.BackupDir {
		return fmt.Errorf("%s: %w", f.Dir, ErrFolderGone)
	}
	if f.KeepAsBefore {
		f.Keep = max(f.Keep, last.BackupKeep)
	}
	if last.BackupKeep = f.Keep; f.Outside {
		last.BackupDir = f.Dir
	}
	return f.withLock(ctx, func(site string) error {
		shared, err := f.pool()
		if err != nil {
			return err
		}
		path := filepath.Join(f.Dir, nightlyPrefix+f.now().In(f.Calendar.Zone).Format("2006-01-02-150405")+"-"+site+".zip")
		if _, err = f.save(ctx, path, shared); err == nil {
			f.Log.Info("a backup is saved", "file", path)
		} else if _, saved := errors.AsType[*PhotosError](err); !saved {
			return err
		}
		return errors.Join(err, noteNightly(ctx, f.db, last), f.rotate(ctx))
	})
}

// BeforeUpgrade saves a database that is about to be migrated, in one file that the release before can restore.
func (f Folder) BeforeUpgrade(ctx context.Context, from postgres.Version) (path string, err error) {
	err = f.withLock(ctx, func(site string) error {
		path = filepath.Join(f.Dir, fmt.Sprintf("%sschema-%d-%s.zip", upgradePrefix, from.Site, site))
		_, err := f.save(ctx, path, nil)
		return err
	})
	return path, err
}

func (f Folder) rotate(ctx context.Context) error {
	list, err := f.List(ctx)
	if err != nil {
		return err
	}
	for _, saved := range f.needless(list) {
		if err := os.Remove(filepath.Join(f.Dir, saved.Name)); err != nil {
			return fmt.Errorf("drop an old backup: %w", err)
		}
		f.Log.Info("an old backup is dropped", "file", saved.Name)
	}
	shared, err := f.pool()
	if err != nil {
		return err
	}
	return shared.prune(ctx)
}

// needless picks the backups to drop from a list that has the newest first. Whole and incomplete ones are counted
// apart, so that a run of failures never pushes out a whole one. Those from upgrades, and incomplete ones,
// go once there are Keep nights of later whole ones.
func (f Folder) needless(list []Saved) (drop []Saved) {
	var whole, incomplete []Saved
	nights := map[day.Date]bool{}
	for _, saved := range list {
		switch {
		case saved.nightly() && saved.Missing == 0:
			whole, nights[f.night(saved)] = append(whole, saved), true
		case len(nights) >= f.Keep:
			drop = append(drop, saved)
		case saved.nightly():
			incomplete = append(incomplete, saved)
		}
	}
	return slices.Concat(drop, f.surplus(whole), f.surplus(incomplete))
}

// surplus leaves Keep backups. It first takes those that have a later one from the same day,
// so that running the job by hand again and again does not push out the earlier nights.
func (f Folder) surplus(list []Saved) []Saved {
	var latest, repeats []Saved
	for i, saved := range list {
		if i > 0 && f.night(saved) == f.night(list[i-1]) {
			repeats = append(repeats, saved)
		} else {
			latest = append(latest, saved)
		}
	}
	return slices.Concat(latest, repeats)[min(f.Keep, len(list)):]
}

func (f Folder) night(saved Saved) day.Date { return f.Calendar.Today(saved.Created) }
