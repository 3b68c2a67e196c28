//go:debug x509usefallbackroots=1

package rediskey_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/redisrig"
	"pastime/internal/platform/testenv"
)

// Two names for loopback, each with a certificate of its own. These tests trust them and no other.
var (
	byName    = selfSigned(&x509.Certificate{Subject: pkix.Name{CommonName: "name"}, DNSNames: []string{"localhost"}})
	byAddress = selfSigned(&x509.Certificate{Subject: pkix.Name{CommonName: "address"}, IPAddresses: []net.IP{{127, 0, 0, 1}}})
)

func init() {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(byName)
	roots.AppendCertsFromPEM(byAddress)
	x509.SetFallbackRoots(roots)
}

// selfSigned returns a certificate and its key, as PEM.
func selfSigned(template *x509.Certificate) []byte {
	template.NotAfter = time.Now().Add(24 * time.Hour)
	public, private, _ := ed25519.GenerateKey(nil) // Any failure here shows as a server that does not start.
	certificate, _ := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, _ := x509.MarshalPKCS8PrivateKey(private)
	return append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
}

// serveTLS starts a server with a second port, for TLS, and returns that port.
func serveTLS(t *testing.T, certificate []byte, settings []string, flags ...string) (*redisrig.Server, string) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "server.pem")
	require.NoError(t, os.WriteFile(file, certificate, 0o600))
	port, err := redisrig.FreePort()
	require.NoError(t, err)
	settings = append(settings, "tls-port "+port, "tls-cert-file "+file, "tls-key-file "+file, "tls-auth-clients no")
	server, err := testenv.Rig(t).Custom(t.Context(), settings, flags...)
	require.NoError(t, err)
	return server, port
}

// Each of these starts a server at localhost that sends clients on to a master at 127.0.0.1, and returns its URL.
var signposts = map[string]func(t *testing.T, masterPort string) string{
	"Sentinel": func(t *testing.T, masterPort string) string {
		t.Helper()
		_, port := serveTLS(t, byName, []string{"sentinel monitor pastime 127.0.0.1 " + masterPort + " 2"}, "--sentinel")
		return "rediss+sentinel://localhost:" + port + "?master_name=pastime&read_timeout=20s"
	},
	"Cluster": func(t *testing.T, masterPort string) string {
		t.Helper()
		bus, err := redisrig.FreePort()
		require.NoError(t, err)
		node, port := serveTLS(t, byName, []string{
			"cluster-enabled yes", "cluster-port " + bus, "cluster-announce-ip 127.0.0.1",
			"cluster-announce-port " + masterPort, "cluster-announce-tls-port " + masterPort,
		})
		require.NoError(t, node.Admin.ClusterAddSlotsRange(t.Context(), 0, 16383).Err())
		return "rediss+cluster://localhost:" + port + "?read_timeout=20s"
	},
}

func TestEachServerIsCheckedAgainstItsOwnName(t *testing.T) {
	t.Parallel()
	for name, signpost := range signposts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			master, port := serveTLS(t, byAddress, nil)
			require.NoError(t, writeEverywhere(t, open(t, signpost(t, port))))
			require.Positive(t, master.Admin.DBSize(t.Context()).Val())

			_, port = serveTLS(t, byName, nil)
			_, err := rediskey.Open(t.Context(), "site", signpost(t, port), "")
			require.ErrorContains(t, err, "certificate for 127.0.0.1", "a master with the first host's certificate")
		})
	}
}
