// Package https lets the site end TLS itself, with a certificate that it gets and renews through ACME.
package https

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"

	"pastime/internal/platform/config"
)

// A try can cost two failed validations, and Let's Encrypt allows five an hour.
const (
	firstPause   = 5 * time.Minute
	longestPause = 6 * time.Hour
)

var errNoCertificate = errors.New("there is no certificate yet")

// Keeper holds the site's one certificate.
type Keeper struct {
	settings config.Config
	log      *slog.Logger
	manager  *autocert.Manager
	fetched  atomic.Bool
}

// New returns a keeper for settings that name a Certificate. Nothing is sent before Keep.
func New(settings config.Config, log *slog.Logger) *Keeper {
	wanted := settings.Certificate
	return &Keeper{settings: settings, log: log, manager: &autocert.Manager{
		Prompt:     autocert.AcceptTOS,
		HostPolicy: autocert.HostWhitelist(wanted.Name),
		Cache:      folder{autocert.DirCache(wanted.Dir), wanted.Name, log},
		Client:     &acme.Client{DirectoryURL: wanted.Directory, UserAgent: "Pastime", HTTPClient: &http.Client{Transport: &problemLog{log: log}}},
	}}
}

// Listener ends TLS on a listener's connections, and answers the authority's challenge there.
func (k *Keeper) Listener(inner net.Listener) net.Listener {
	settings := k.manager.TLSConfig()
	settings.GetCertificate = k.certificateFor
	return tls.NewListener(inner, settings)
}

// certificateFor never orders. Left to itself, autocert would order for a visitor each minute while orders fail.
func (k *Keeper) certificateFor(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	switch {
	case !strings.EqualFold(hello.ServerName, k.settings.Certificate.Name):
		return nil, fmt.Errorf("%q is not this site's name", hello.ServerName)
	case slices.Equal(hello.SupportedProtos, []string{acme.ALPNProto}):
		return k.manager.GetCertificate(hello)
	case !k.fetched.Load():
		return nil, errNoCertificate
	}
	return k.certificate()
}

// certificate asks as a client that takes ECDSA, because autocert orders a second certificate for one that does not.
func (k *Keeper) certificate() (*tls.Certificate, error) {
	return k.manager.GetCertificate(&tls.ClientHelloInfo{
		ServerName: k.settings.Certificate.Name, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256},
	})
}

// Keep loads or orders the certificate until it has one, and then warns while its renewal is overdue, until ctx ends.
// The renewing itself is autocert's.
func (k *Keeper) Keep(ctx context.Context) {
	name := k.settings.Certificate.Name
	for pause := firstPause; ; pause = min(3*pause, longestPause) {
		wait := longestPause
		switch certificate, err := k.certificate(); {
		case err != nil:
			wait = pause
			k.log.Error("there is no certificate, so browsers cannot connect. "+k.advice(), "retry_in", wait, "error", err)
		case !k.fetched.Swap(true):
			k.log.Info("the certificate is in use", "name", name, "expires", certificate.Leaf.NotAfter)
		case Overdue(certificate.Leaf, time.Now()):
			k.log.Error("the certificate has not been renewed. "+k.advice(), "expires", certificate.Leaf.NotAfter)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
	}
}

func (k *Keeper) advice() string {
	return fmt.Sprintf("Check that %s points to this network's public address, and that port 443 there is forwarded to %s on this machine, "+
		"or port 80 to %s. A restart tries again at once", k.settings.Certificate.Name, k.settings.Addr, k.settings.HTTPAddr)
}
