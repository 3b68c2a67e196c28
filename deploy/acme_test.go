//go:build peers

package deploy_test

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// handshake returns the certificate that the site shows to a client.
func (s *site) handshake(client *tls.Config) (*x509.Certificate, error) {
	conn, err := tls.Dial("tcp", loopback(s.port), client)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	return conn.ConnectionState().PeerCertificates[0], nil
}

func (s *site) certificateFrom(authority *pebble) *x509.Certificate {
	s.t.Helper()
	s.awaitPrinted("the certificate is in use")
	shown, err := s.handshake(&tls.Config{ServerName: domain, RootCAs: authority.roots})
	require.NoError(s.t, err)
	return shown
}

func (s *site) certificateFile() string {
	return filepath.Join(s.dir, "certificates", "127.0.0.1", domain)
}

func TestTheSiteGetsItsOwnCertificateAndKeepsIt(t *testing.T) {
	t.Parallel()
	authority := startPebble(t)
	s := newSite(t, authority.tlsPort, publicURL(authority.tlsPort), authority.settings...)
	s.env = append(s.env, "PASTIME_HTTP_ADDR="+loopback(authority.httpPort))
	s.serve()
	first := s.certificateFrom(authority)
	assert.Equal(t, []string{domain}, first.DNSNames)
	for path, want := range map[string]fs.FileMode{s.certificateFile(): 0o600, filepath.Dir(s.certificateFile()): 0o700} {
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.Equal(t, want, info.Mode().Perm())
	}

	visit(t, s.url, authority.roots)
	plain := newBrowser(t, fmt.Sprint("http://other.test:", authority.httpPort), "127.0.0.1", nil).get("/search?q=a%20b")
	assert.Equal(t, http.StatusPermanentRedirect, plain.status)
	assert.Equal(t, s.url+"/search?q=a%20b", plain.header.Get("Location"))
	report := s.run(0, "doctor")
	assert.Contains(t, report, "This site answers at "+s.url)
	assert.Contains(t, report, "is good until "+first.NotAfter.Format("2006-01-02 15:04"))
	assert.NotContains(t, report, "proxy")

	for _, stranger := range []*tls.Config{
		{ServerName: "other.test"},
		{ServerName: "www." + domain},
		{ServerName: domain, MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{tls.TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256}},
	} {
		_, err := s.handshake(stranger)
		assert.ErrorContains(t, err, "remote error", stranger.ServerName)
	}
	assert.NotContains(t, s.printed(), "handshake")

	// It starts again with an empty database, into which its backup is restored while it runs.
	backup := filepath.Join(t.TempDir(), "backup.zip")
	s.run(0, "backup", backup)
	s.stop()
	require.NoError(t, os.RemoveAll(filepath.Join(s.dir, "postgres")))
	require.NoError(t, os.RemoveAll(filepath.Join(s.dir, "backups")))
	s.serve()
	assert.Equal(t, first.SerialNumber, s.certificateFrom(authority).SerialNumber)
	s.run(0, "restore", backup)
	s.awaitPrinted("a backup was restored")
	assert.Equal(t, http.StatusSeeOther, newBrowser(t, s.url, "127.0.0.1", authority.roots).signIn("mina", password))
	assert.Equal(t, 1, authority.orders())
}

func TestACertificateNearItsEndIsRenewedWithoutPort80(t *testing.T) {
	t.Parallel()
	authority := startPebble(t)
	s := newSite(t, authority.tlsPort, publicURL(authority.tlsPort), authority.settings...)
	require.NoError(t, os.MkdirAll(filepath.Dir(s.certificateFile()), 0o700))
	require.NoError(t, os.WriteFile(s.certificateFile(), []byte(newCertificate(t, 29*day).pem), 0o600))

	s.serve("PASTIME_HTTP_ADDR=" + loopback(s.port)) // which is taken
	assert.Contains(t, s.printed(), "plain HTTP is not redirected")
	s.await("the renewed certificate was shown", func() bool {
		_, err := s.handshake(&tls.Config{ServerName: domain, RootCAs: authority.roots})
		return err == nil
	})
	saved, err := tls.LoadX509KeyPair(s.certificateFile(), s.certificateFile())
	require.NoError(t, err)
	assert.Equal(t, saved.Leaf.SerialNumber, s.certificateFrom(authority).SerialNumber)
	assert.Equal(t, 1, authority.orders())
}

func TestASiteOutOfReachSaysWhyAndPort80AloneIsEnough(t *testing.T) {
	t.Parallel()
	authority, port := startPebble(t), freePort(t)
	s := newSite(t, port, publicURL(port), authority.settings...)
	s.serve("PASTIME_HTTP_ADDR=" + loopback(freePort(t)))
	s.awaitPrinted("there is no certificate, so browsers cannot connect")
	assert.Contains(t, s.printed(), "port 443 there is forwarded to "+loopback(port))
	assert.Contains(t, s.printed(), "retry_in=5m")
	assert.Regexp(t, `challenge=http-01 reason=.*connection refused`, s.printed())
	assert.Equal(t, 2, strings.Count(s.printed(), "could not check this site"), "once for each challenge")
	assert.Contains(t, s.run(1, "doctor"), "There is no certificate for "+domain)

	s.stop()
	s.serve("PASTIME_HTTP_ADDR=" + loopback(authority.httpPort))
	assert.Equal(t, []string{domain}, s.certificateFrom(authority).DNSNames)
}

// The container image always sets PASTIME_HTTP_ADDR.
func TestWithoutTheSettingTheSiteIsPlainAndTakesNoSecondPort(t *testing.T) {
	t.Parallel()
	second := loopback(freePort(t))
	s := startSite(t, "PASTIME_HTTP_ADDR="+second)
	assert.Equal(t, http.StatusOK, s.signUp("mina").get("/settings").status)
	_, err := net.Dial("tcp", second)
	assert.ErrorIs(t, err, syscall.ECONNREFUSED)
	assert.NoDirExists(t, filepath.Join(s.dir, "certificates"))
}
