package https

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io/fs"
	"log/slog"
	"time"

	"golang.org/x/crypto/acme/autocert"

	"pastime/internal/platform/config"
)

// folder logs the saving of a certificate, as autocert reports neither a renewal nor a failure to save.
type folder struct {
	autocert.DirCache
	name string
	log  *slog.Logger
}

func (f folder) Put(ctx context.Context, key string, data []byte) error {
	err := f.DirCache.Put(ctx, key, data)
	switch {
	case err != nil:
		f.log.Error("a certificate or its key could not be saved, so it will be ordered again. Check the folder's owner and free space", "error", err)
	case key == f.name:
		f.log.Info("a new certificate was saved", "name", f.name, "folder", string(f.DirCache))
	}
	return err
}

// Saved returns the certificate in the data folder, or fs.ErrNotExist.
func Saved(ctx context.Context, wanted *config.Certificate) (*x509.Certificate, error) {
	data, err := autocert.DirCache(wanted.Dir).Get(ctx, wanted.Name)
	if errors.Is(err, autocert.ErrCacheMiss) {
		return nil, fs.ErrNotExist
	} else if err != nil {
		return nil, err
	}
	pair, err := tls.X509KeyPair(data, data)
	return pair.Leaf, err
}

// Overdue reports whether a certificate's renewal has been failing for some time.
// It starts when a third of the lifetime is left, or 30 days if that is less.
func Overdue(certificate *x509.Certificate, now time.Time) bool {
	renewal := min(certificate.NotAfter.Sub(certificate.NotBefore)/3, 30*24*time.Hour)
	return certificate.NotAfter.Sub(now) < renewal*9/10
}
