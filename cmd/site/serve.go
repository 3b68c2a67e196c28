package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"

	"pastime/cmd/site/app"
	"pastime/internal/platform/https"
)

type serveCommand struct{}

func (serveCommand) Run(ctx context.Context, sh *shell) error {
	if err := sh.settings.Complete(); err != nil {
		return err
	}
	paceCollector()
	// These outlive the services, which are built again after a restore, so no connection is refused meanwhile.
	public, private := port{setting: "PASTIME_ADDR"}, port{setting: "PASTIME_METRICS_ADDR"}
	var keeper *https.Keeper
	err := app.With(ctx, sh.settings, sh.log, app.ToServe, func(a *app.App) (err error) {
		var site, metrics net.Listener
		if site, err = public.listen(ctx, a.Config.Addr); err != nil {
			return err
		}
		if a.Config.Certificate != nil {
			if keeper == nil {
				keeper = sh.keepCertificate(ctx)
			}
			site = keeper.Listener(site)
		}
		if a.Config.MetricsAddr != "" {
			if metrics, err = private.listen(ctx, a.Config.MetricsAddr); err != nil {
				return err
			}
			sh.log.Info("metrics are served", "metrics", metrics.Addr())
		}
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

// keepCertificate has the certificate fetched and renewed, and plain HTTP redirected, until ctx ends.
func (sh *shell) keepCertificate(ctx context.Context) *https.Keeper {
	keeper := https.New(sh.settings, sh.log)
	if plain, err := bind(ctx, "PASTIME_HTTP_ADDR", sh.settings.HTTPAddr); err != nil {
		sh.log.Warn("plain HTTP is not redirected, so people must type https://", "error", err)
	} else {
		keeper.Redirect(ctx, plain)
	}
	go keeper.Keep(ctx)
	return keeper
}

func bind(ctx context.Context, setting, address string) (net.Listener, error) {
	socket, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	switch {
	case errors.Is(err, os.ErrPermission):
		program, _ := os.Executable() // It only completes the advice.
		return nil, fmt.Errorf("%[1]s: %[2]w. A port below 1024 takes a privilege: use the Debian package's service, which has it; "+
			"or run `sudo setcap cap_net_bind_service=+ep %[3]s`; or give %[1]s a higher port, and have your router forward to that", setting, err, program)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", setting, err)
	}
	return socket, nil
}

// port is a listening socket that stays open when a server closes its listener.
type port struct {
	setting string
	socket  net.Listener
}

func (p *port) listen(ctx context.Context, address string) (_ net.Listener, err error) {
	if p.socket == nil {
		if p.socket, err = bind(ctx, p.setting, address); err != nil {
			return nil, err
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
