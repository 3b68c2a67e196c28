// Site is Pastime: the web site, and the commands that look after it.
package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"

	"github.com/alecthomas/kong"
	"github.com/redis/go-redis/v9/logging"

	"pastime/cmd/site/app"
	"pastime/internal/platform/config"
	"pastime/internal/platform/text"
)

type commands struct {
	config.Config `embed:"" group:"Settings"`

	Serve   serveCommand   `cmd:"" default:"1" help:"Migrate the database and serve the site."`
	Seed    seedCommand    `cmd:"" help:"Fill an empty site with demo data."`
	Admin   adminCommand   `cmd:"" help:"Manage accounts."`
	Import  importCommand  `cmd:"" help:"Bring a person's history into their account."`
	Ranking rankingCommand `cmd:"" help:"Check or repair the 30-day ranking."`
	Jobs    jobsCommand    `cmd:"" help:"Run scheduled work."`
	Backup  backupCommand  `cmd:"" help:"Save the database and the photos to one file, while the site runs."`
	Restore restoreCommand `cmd:"" help:"Fill an empty site from a backup."`
	Doctor  doctorCommand  `cmd:"" help:"Check the set-up. Exits with 1 if a part does not work."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

// shell is what a command runs with.
type shell struct {
	settings config.Config
	out      io.Writer
	log      *slog.Logger
}

func main() {
	logging.Disable() // go-redis returns each error that it would log.
	var cli commands
	command := kong.Parse(&cli, kong.Name("site"), kong.Description("Pastime helps people stick with their hobbies."))

	ctx, stop := untilSignalled()
	context.AfterFunc(ctx, stop) // A second signal ends the process at once.
	command.BindTo(ctx, (*context.Context)(nil))
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	command.FatalIfErrorf(inEnglish(command.Run(&shell{settings: cli.Config, out: os.Stdout, log: log})))
}

// with runs work on the site's services, beside the running site if there is one.
func (sh *shell) with(ctx context.Context, purpose app.Purpose, work func(*app.App) error) error {
	if err := sh.settings.Complete(); err != nil {
		return err
	}
	return app.With(ctx, sh.settings, sh.log, purpose, work)
}

func (sh *shell) printf(format string, args ...any) { _, _ = fmt.Fprintf(sh.out, format+"\n", args...) }

func (sh *shell) remark(line string) { _, _ = fmt.Fprintln(os.Stderr, "Note:", text.Printable(line)) }
