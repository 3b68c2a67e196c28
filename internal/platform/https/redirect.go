package https

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"time"
)

const redirectTimeout = 10 * time.Second

// Redirect starts sending plain HTTP on to the public address, until ctx ends.
// If it is called before Keep, the authority may put its challenge there too.
func (k *Keeper) Redirect(ctx context.Context, plain net.Listener) {
	challenges := k.manager.HTTPHandler(http.HandlerFunc(k.redirect))
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			r.Host = (&url.URL{Host: r.Host}).Hostname() // autocert takes a name with a port for another name.
			challenges.ServeHTTP(w, r)
		}),
		ReadTimeout: redirectTimeout, WriteTimeout: redirectTimeout, MaxHeaderBytes: 64 << 10, ErrorLog: ErrorLog(k.log),
	}
	context.AfterFunc(ctx, func() { _ = server.Close() }) // A redirect is not worth waiting for.
	go func() {
		if err := server.Serve(plain); !errors.Is(err, http.ErrServerClosed) {
			k.log.Warn("plain HTTP is no longer redirected", "error", err)
		}
	}()
}

func (k *Keeper) redirect(w http.ResponseWriter, r *http.Request) {
	target, _ := url.Parse(k.settings.URL) // The settings have been checked.
	target.Path, target.RawPath, target.RawQuery = r.URL.Path, r.URL.RawPath, r.URL.RawQuery
	http.Redirect(w, r, target.String(), http.StatusPermanentRedirect)
}
