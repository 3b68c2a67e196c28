package config_test

import (
	"net/netip"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/config"
)

func completed(t *testing.T, flags ...string) (c config.Config, err error) {
	t.Helper()
	parser, err := kong.New(&c)
	require.NoError(t, err)
	_, err = parser.Parse(append(flags, "--data-dir=data"))
	require.NoError(t, err)
	err = c.Complete()
	return c, err
}

func TestOneSettingMovesTheSiteToItsPublicPort(t *testing.T) {
	t.Parallel()
	for _, want := range []struct {
		flags       []string
		addr, plain string
	}{
		{[]string{"--url=https://home.example"}, "127.0.0.1:8080", ""},
		{[]string{"--url=https://home.example", "--acme=on"}, ":443", ":80"},
		{[]string{"--url=https://home.example:8443", "--acme=on"}, ":8443", ":80"},
		{[]string{"--url=https://home.example", "--acme=on", "--addr=[::1]:8443"}, "[::1]:8443", "[::1]:80"},
		{[]string{"--url=https://home.example", "--acme=on", "--http-addr=:8081"}, ":443", ":8081"},
	} {
		c, err := completed(t, want.flags...)
		require.NoError(t, err)
		assert.Equal(t, []string{want.addr, want.plain}, []string{c.Addr, c.HTTPAddr}, want.flags)
	}
}

func TestTheCertificateIsForThePublicNameAndKeptByAuthority(t *testing.T) {
	t.Parallel()
	c, err := completed(t, "--url=https://Bücher.Example:8443", "--acme=https://ca.example/acme")
	require.NoError(t, err)
	assert.Equal(t, &config.Certificate{Name: "xn--bcher-kva.example", Directory: "https://ca.example/acme", Dir: "data/certificates/ca.example"}, c.Certificate)
}

func TestASiteThatEndsTLSTrustsOnlyProxiesElsewhereThatAreNamed(t *testing.T) {
	t.Parallel()
	c, err := completed(t, "--url=https://home.example", "--acme=on")
	require.NoError(t, err)
	assert.Empty(t, c.TrustedProxies)

	c, err = completed(t, "--url=https://home.example", "--acme=on", "--trusted-proxies=192.0.2.0/24")
	require.NoError(t, err)
	assert.Equal(t, []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")}, c.TrustedProxies)
}

func TestAnAddressThatCanHaveNoCertificateIsRefused(t *testing.T) {
	t.Parallel()
	for address, want := range map[string]string{
		"":                       "needs an https address",
		"http://home.example":    "needs an https address",
		"https://192.0.2.7":      "is an IP address",
		"https://[2001:db8::1]":  "is an IP address",
		"https://localhost:8443": `"localhost" is not one`,
		"https://my.localhost":   `"my.localhost" is not one`,
		"https://attic":          `"attic" is not one`,
		"https://*.home.example": "is not one",
	} {
		_, err := completed(t, "--acme=on", "--url="+address)
		assert.ErrorContains(t, err, want, address)
	}
	for _, setting := range []string{"yes", "http://ca.example/acme"} {
		_, err := completed(t, "--url=https://home.example", "--acme="+setting)
		assert.ErrorContains(t, err, "is not on, off, or the https address")
	}
}
