package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"pastime/cmd/site/app"
	"pastime/internal/backup"
)

const missingShown = 10

type backupCommand struct {
	File string `arg:"" help:"The file to write. One that exists is replaced once the new one is whole."`
}

func (c backupCommand) Run(ctx context.Context, sh *shell) error {
	if err := sh.settings.Complete(); err != nil {
		return err
	}
	return app.WithBackups(ctx, sh.settings, sh.log, func(backups *backup.Service) error {
		m, err := backups.Write(ctx, c.File)
		if err == nil {
			sh.printContents("Saved", m)
		}
		return err
	})
}

type restoreCommand struct {
	File string `arg:"" type:"existingfile" help:"A file that 'site backup' wrote, or one of the site's own backups."`
}

func (c restoreCommand) Run(ctx context.Context, sh *shell) error {
	if err := backup.Check(c.File); err != nil { // before a site is made for it
		return err
	}
	err := sh.with(ctx, app.ToCreate, func(a *app.App) error {
		m, err := a.Backups.Restore(ctx, c.File)
		if err != nil {
			return err
		}
		time.Sleep(2 * app.RestoreNoticed) // Whoever signs in after this does so under the new id.
		sh.printContents("Restored", m)
		sh.printf("They are as of %s. Everyone has to sign in again.", m.Created.Format(time.RFC3339))
		return nil
	})
	if err != nil {
		return err
	}
	// The services are built again, as the site has a new id.
	return sh.with(ctx, app.ToChange, func(a *app.App) error {
		return errors.Join(a.Ranking.CatchUp(ctx), a.Photos.Mark(ctx), sh.requirePhotos(ctx, a))
	})
}

func (sh *shell) requirePhotos(ctx context.Context, a *app.App) error {
	inventory, err := a.Photos.Inventory(ctx)
	if err != nil || len(inventory.Missing) == 0 {
		return err
	}
	for _, file := range inventory.Missing[:min(missingShown, len(inventory.Missing))] {
		sh.printf("Missing: %s", file)
	}
	return fmt.Errorf("the site is restored, but %d of its photo files were lost or damaged in the backup", len(inventory.Missing))
}

func (sh *shell) printContents(verb string, m backup.Manifest) {
	sh.printf("%s %d accounts, %d records and %d photo files.", verb, m.Rows("accounts"), m.Rows("records"), m.Photos)
}
