package app

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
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
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return a.Work(ctx) })
	group.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	<-ctx.Done()

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	if err := server.Shutdown(ctx); err != nil {
		a.Log.Warn("some requests were cut off", "error", errors.Join(err, server.Close()))
	}
	return group.Wait()
}

// Work runs the jobs and the background loops, until ctx ends.
func (a *App) Work(ctx context.Context) error {
	if err := a.Jobs.Start(context.WithoutCancel(ctx)); err != nil {
		return err
	}
	var loops sync.WaitGroup
	for _, loop := range a.loops {
		loops.Go(func() { loop(ctx) })
	}
	loops.Wait()

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	return a.Jobs.Stop(ctx)
}
