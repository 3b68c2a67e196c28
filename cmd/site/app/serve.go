package app

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"pastime/web"
)

const shutdownTimeout = 15 * time.Second

// Web returns the site's routes.
func (a *App) Web() *web.Server {
	return &web.Server{Services: a.Services, Config: a.Config, Now: a.Now, Log: a.Log, Ready: a.ready}
}

// ready leaves out the cache, which the site can do without.
func (a *App) ready(ctx context.Context) error {
	return errors.Join(a.DB.Ping(ctx), a.Redis.State.Ping(ctx).Err())
}

// Serve runs the site and its background work until ctx ends, then lets the requests in flight finish.
func (a *App) Serve(ctx context.Context, listener net.Listener) error {
	handler, err := a.Web().Handler()
	if err != nil {
		return err
	}
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      45 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(a.Log.Handler(), slog.LevelWarn),
	}
	if err := a.Jobs.Start(context.WithoutCancel(ctx)); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		a.Ranking.Run(ctx)
		return nil
	})
	group.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	group.Go(func() error {
		<-ctx.Done()
		return a.shutDown(context.WithoutCancel(ctx), server)
	})
	return group.Wait()
}

func (a *App) shutDown(ctx context.Context, server *http.Server) error {
	ctx, cancel := context.WithTimeout(ctx, shutdownTimeout)
	defer cancel()
	stopped := make(chan error, 1)
	go func() { stopped <- a.Jobs.Stop(ctx) }()
	if err := server.Shutdown(ctx); err != nil {
		a.Log.Warn("some requests were cut off", "error", errors.Join(err, server.Close()))
	}
	return <-stopped
}
