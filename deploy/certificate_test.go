//go:build peers

package deploy_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const day = 24 * time.Hour

// certificate is self-signed, for the domain and 127.0.0.1.
type certificate struct {
	pem   string // the key and then the certificate, which every server here reads from one file
	file  string
	roots *x509.CertPool
}

// newCertificate returns one of 90 days, with so long left.
func newCertificate(t *testing.T, left time.Duration) certificate {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	end := time.Now().Add(left)
	template := &x509.Certificate{DNSNames: []string{domain}, IPAddresses: []net.IP{{127, 0, 0, 1}}, NotBefore: end.Add(-90 * day), NotAfter: end}
	template.Subject.CommonName = domain
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)

	text := append(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})...)
	c := certificate{pem: string(text), file: writeFile(t, "certificate.pem", string(text)), roots: x509.NewCertPool()}
	require.True(t, c.roots.AppendCertsFromPEM(text))
	return c
}
