package doctor_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/config"
	"pastime/web/webtest"
)

func TestTheSitesOwnCertificateIsJudgedByTheDaysLeft(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	service, wanted := site.Doctor(), &config.Certificate{Name: "home.example", Dir: t.TempDir()}
	service.Settings.URL, service.Settings.Certificate = site.URL, wanted
	assert.Equal(t, []string{"doctor.address_ok", "doctor.certificate_none"}, said(t, check(t, service, "doctor.address")))

	public, key, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)
	for days, want := range map[int]string{29: "doctor.certificate_ok", 26: "doctor.certificate_overdue", -1: "doctor.certificate_expired"} {
		end := service.Now().Add(time.Duration(days) * 24 * time.Hour)
		template := &x509.Certificate{NotBefore: end.AddDate(0, 0, -90), NotAfter: end}
		signed, err := x509.CreateCertificate(rand.Reader, template, template, public, key)
		require.NoError(t, err)
		file := append(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})...)
		require.NoError(t, os.WriteFile(filepath.Join(wanted.Dir, wanted.Name), file, 0o600))
		assert.Equal(t, []string{"doctor.address_ok", want}, said(t, check(t, service, "doctor.address")))
	}
}
