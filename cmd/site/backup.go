package main

import (
	"context"
	"time"

	"pastime/cmd/site/app"
	"pastime/internal/backup"
)

type backupCommand struct {
	File string `arg:"" help:"The file to write. One that exists is replaced once the new one is whole."`
}

func (c backupCommand) Run(ctx context.Context, sh *shell) error {
	return sh.with(ctx, func(a *app.App) error {
		m, err := a.Backups().Write(ctx, c.File)
		if err == nil {
			sh.printContents("Saved", m)
		}
		return err
	})
}

type restoreCommand struct {
	File string `arg:"" type:"existingfile" help:"A file that 'site backup' wrote."`
}

func (c restoreCommand) Run(ctx context.Context, sh *shell) error {
	err := sh.with(ctx, func(a *app.App) error {
		m, err := a.Backups().Restore(ctx, c.File)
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
	return sh.with(ctx, func(a *app.App) error { return a.Ranking.CatchUp(ctx) })
}

func (sh *shell) printContents(verb string, m backup.Manifest) {
	sh.printf("%s %d accounts, %d records and %d photo files.", verb, m.Rows("accounts"), m.Rows("records"), m.Photos)
}
