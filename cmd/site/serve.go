package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"runtime/debug"

	"pastime/cmd/site/app"
)

type serveCommand struct{}

func (serveCommand) Run(ctx context.Context, sh *shell) error {
	if err := sh.settings.Complete(); err != nil {
		return err
	}
	paceCollector()
	// These outlive the services, which are built again after a restore, so no connection is refused meanwhile.
	public, private := port{setting: "PASTIME_ADDR"}, port{setting: "PASTIME_METRICS_ADDR"}
	err := app.With(ctx, sh.settings, sh.log, app.ToServe, func(a *app.App) (err error) {
		var site, metrics net.Listener
		if site, err = public.listen(ctx, a.Config.Addr); err != nil {
			return err
		}
		if a.Config.MetricsAddr != "" {
			if metrics, err = private.listen(ctx, a.Config.MetricsAddr); err != nil {
				return err
			}
			sh.log.Info("metrics are served", "metrics", metrics.Addr())
		}
		debug.FreeOSMemory() // Starting up leaves garbage that an idle site would keep.
		sh.log.Info("Pastime is running", "url", a.Config.URL, "listening", site.Addr(), "data", a.Config.DataDir)
		defer context.AfterFunc(ctx, public.close)()
		return a.Serve(ctx, site, metrics)
	})
	if ctx.Err() != nil {
		sh.log.Info("Pastime has stopped")
	}
	if errors.Is(err, context.Canceled) {
		return nil // It was told to stop while it was starting.
	}
	return err
}

// port is a listening socket that stays open when a server closes its listener.
type port struct {
	setting string
	socket  net.Listener
}

func (p *port) listen(ctx context.Context, address string) (_ net.Listener, err error) {
	if p.socket == nil {
		if p.socket, err = new(net.ListenConfig).Listen(ctx, "tcp", address); err != nil {
			return nil, fmt.Errorf("%s: %w", p.setting, err)
		}
	}
	file, err := p.socket.(*net.TCPListener).File()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return net.FileListener(file)
}

// close has new connections refused, so that a proxy tries another instance at once.
func (p *port) close() { _ = p.socket.Close() }
