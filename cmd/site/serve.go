package main

import (
	"context"
	"errors"
	"fmt"
	"net"

	"pastime/cmd/site/app"
	"pastime/internal/platform/local"
)

type serveCommand struct{}

func (serveCommand) Run(ctx context.Context, sh *shell) error {
	if err := sh.settings.Complete(); err != nil {
		return err
	}
	err := app.With(ctx, sh.settings, sh.log, local.Start, func(a *app.App) error {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", a.Config.Addr)
		if err != nil {
			return fmt.Errorf("PASTIME_ADDR: %w", err)
		}
		sh.log.Info("Pastime is running", "url", a.Config.URL, "listening", listener.Addr(), "data", a.Config.DataDir)
		defer sh.log.Info("Pastime is stopping")
		return a.Serve(ctx, listener)
	})
	if errors.Is(err, context.Canceled) {
		return nil // It was told to stop while it was starting.
	}
	return err
}
