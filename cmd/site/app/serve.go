package app

import (
	"context"
	"errors"
	"net"
	"net/http"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"pastime/internal/platform/https"
	"pastime/internal/platform/metrics"
)

const shutdownTimeout = 15 * time.Second

// Serve runs the site and its background work until ctx ends, then lets the requests in flight finish.
// Metrics are kept only if there is a private listener for them.
func (a *App) Serve(ctx context.Context, public, private net.Listener) error {
	if err := a.About.Refresh(ctx); err != nil { // so that even the first page has the site's name
		return err
	}
	site := a.Web()
	var watched *metrics.Metrics
	if private != nil {
		watched = metrics.New(a.DB, a.Redis, a.Jobs, a.Config.Calendar(), a.Now)
		site.Observe = watched.Observe
	}
	handler, err := site.Handler()
	if err != nil {
		return err
	}
	debug.FreeOSMemory() // Starting up leaves garbage that an idle site would keep.
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return a.Work(ctx) })
	group.Go(func() error { return a.watchSiteID(ctx) })
	group.Go(func() error { return a.serveHTTP(ctx, public, https.Hijackable(handler)) })
	if private != nil {
		group.Go(func() error { return a.serveHTTP(ctx, private, watched.Handler()) })
	}
	return group.Wait()
}

func (a *App) serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      45 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          https.ErrorLog(a.Log),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	if err := server.Shutdown(ctx); err != nil {
		a.Log.Warn("some requests were cut off", "error", errors.Join(err, server.Close()))
	}
	return nil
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
