package main

import (
	"context"
	"fmt"

	"pastime/cmd/site/app"
	"pastime/internal/account"
	"pastime/internal/platform/fault"
)

type adminCommand struct {
	Grant         grantCommand  `cmd:"" help:"Make an account an admin."`
	Revoke        revokeCommand `cmd:"" help:"Take admin away from an account."`
	ResetPassword resetCommand  `cmd:"" help:"Print a single-use link that sets an account's password."`
	Invite        inviteCommand `cmd:"" help:"Print a single-use link that lets someone sign up."`
}

// User names the account that a command is about.
type User struct {
	Name string `arg:"" name:"user" help:"The account's username."`
}

type (
	grantCommand  struct{ User }
	revokeCommand struct{ User }
	resetCommand  struct{ User }
	inviteCommand struct{}
)

func (c grantCommand) Run(ctx context.Context, sh *shell) error {
	return sh.setAdmin(ctx, c.Name, true, "%s is an admin.")
}

func (c revokeCommand) Run(ctx context.Context, sh *shell) error {
	return sh.setAdmin(ctx, c.Name, false, "%s is not an admin.")
}

func (sh *shell) setAdmin(ctx context.Context, username string, admin bool, outcome string) error {
	return sh.withAccount(ctx, app.ToChange, username, func(a *app.App, id int64) error {
		err := a.Accounts.SetAdmin(ctx, id, admin)
		if err == nil {
			sh.printf(outcome, username)
		}
		return err
	})
}

func (c resetCommand) Run(ctx context.Context, sh *shell) error {
	return sh.withAccount(ctx, app.ToChange, c.Name, func(a *app.App, id int64) error {
		path, err := a.Accounts.ResetPath(ctx, id)
		if err == nil {
			sh.printf("This link works once, for %.0f minutes:\n%s", account.ResetLifetime.Minutes(), a.Config.URL+path)
		}
		return err
	})
}

func (inviteCommand) Run(ctx context.Context, sh *shell) error {
	return sh.with(ctx, app.ToCreate, func(a *app.App) error {
		path, err := a.Accounts.InvitationPath(ctx)
		if err == nil {
			sh.printf("This link works once, for %.0f days:\n%s", account.InvitationLifetime.Hours()/24, a.Config.URL+path)
		}
		return err
	})
}

func (sh *shell) withAccount(ctx context.Context, purpose app.Purpose, username string, work func(*app.App, int64) error) error {
	return sh.with(ctx, purpose, func(a *app.App) error {
		id, err := a.Accounts.Find(ctx, username)
		if fault.Is(err, fault.NotFound) {
			return fmt.Errorf("there is no account %q", username)
		} else if err != nil {
			return err
		}
		return work(a, id)
	})
}
