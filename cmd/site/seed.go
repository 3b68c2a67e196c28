package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"pastime/cmd/site/app"
	"pastime/internal/demo"
)

type seedCommand struct {
	Accounts int    `default:"200" help:"How many accounts to make, beside the admin called demo."`
	Password string `help:"The password of every account. Unset: a random one, which is printed."`
}

func (c seedCommand) Run(ctx context.Context, sh *shell) error {
	password := cmp.Or(c.Password, strings.ToLower(rand.Text()[:12]))
	return sh.with(ctx, app.ToCreate, func(a *app.App) error {
		hash, err := a.Accounts.HashPassword(ctx, password)
		if err != nil {
			return err
		}
		made, err := demo.Seed(ctx, a.DB, demo.Options{Accounts: c.Accounts, PasswordHash: hash, Now: a.Now()})
		if err != nil {
			return err
		}
		sh.printf("Made demo data: %d accounts, %d hobbies, %d records and %d reactions.",
			made.Accounts, made.Hobbies, made.Records, made.Reactions)
		sh.printf("Sign in as demo, the admin, or as user1 to user%d.", c.Accounts)
		if c.Password == "" {
			sh.printf("Password: %s", password)
		}
		if err := errors.Join(a.Ranking.CatchUp(ctx), a.Clubs.CatchUpAll(ctx)); err != nil {
			return err
		}
		return demo.AddPictures(ctx, a.DB, a.Accounts, a.Records)
	})
}
