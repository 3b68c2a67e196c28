package main

import (
	"context"

	"pastime/cmd/site/app"
)

type jobsCommand struct {
	Run runJobCommand `cmd:"" help:"Run a scheduled job now, and wait for it."`
}

type runJobCommand struct {
	Name string `arg:"" help:"The job, such as ranking-audit."`
}

func (c runJobCommand) Run(ctx context.Context, sh *shell) error {
	return sh.with(ctx, app.ToChange, func(a *app.App) error {
		err := a.Jobs.Run(ctx, c.Name)
		if err == nil {
			sh.printf("%s has finished.", c.Name)
		}
		return err
	})
}
