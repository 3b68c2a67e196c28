package config

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/net/idna"
)

const letsEncrypt = "https://acme-v02.api.letsencrypt.org/directory"

// Certificate is the certificate that the site gets for itself.
type Certificate struct {
	Name      string // the public address's host, as a handshake spells it
	Directory string // the authority's ACME directory
	Dir       string // where it is kept, with the keys
}

// completeListening works out where the site listens, and whether it ends TLS there.
func (c *Config) completeListening(public *url.URL) error {
	if c.ACME == "" || c.ACME == "off" {
		c.Addr, c.Certificate = cmp.Or(c.Addr, defaultAddr), nil
		return nil
	}
	directory, err := acmeDirectory(c.ACME)
	if err != nil {
		return err
	}
	name, err := certifiableName(public)
	if err != nil {
		return err
	}
	// Each authority has a folder, so that a certificate from a trial with one is not served after a move to another.
	c.Certificate = &Certificate{Name: name, Directory: directory.String(), Dir: filepath.Join(c.DataDir, "certificates", directory.Hostname())}

	c.Addr = cmp.Or(c.Addr, ":"+cmp.Or(public.Port(), "443"))
	host, _, _ := net.SplitHostPort(c.Addr) // Listening reports a malformed one.
	c.HTTPAddr = cmp.Or(c.HTTPAddr, net.JoinHostPort(host, "80"))
	// What arrives from loopback may be a tunnel, which passes on whatever header a visitor wrote.
	c.TrustedProxies = slices.DeleteFunc(slices.Clone(c.TrustedProxies), func(network netip.Prefix) bool { return network.Addr().IsLoopback() })
	return nil
}

func acmeDirectory(setting string) (*url.URL, error) {
	if setting == "on" {
		setting = letsEncrypt
	}
	directory, err := url.Parse(setting)
	if err != nil || directory.Scheme != "https" || directory.Hostname() == "" {
		return nil, fmt.Errorf("PASTIME_ACME: %q is not on, off, or the https address of an ACME directory", setting)
	}
	return directory, nil
}

func certifiableName(public *url.URL) (string, error) {
	if public.Scheme != "https" {
		return "", fmt.Errorf("PASTIME_ACME needs an https address in PASTIME_URL, such as https://pastime.example, and it is %s", public)
	}
	if _, err := netip.ParseAddr(public.Hostname()); err == nil {
		return "", fmt.Errorf("PASTIME_ACME needs a domain name in PASTIME_URL, and %s is an IP address", public.Hostname())
	}
	name, err := idna.Lookup.ToASCII(strings.TrimSuffix(public.Hostname(), "."))
	if err != nil || !strings.Contains(name, ".") || strings.HasSuffix(name, ".localhost") {
		return "", fmt.Errorf("PASTIME_ACME needs a domain name in PASTIME_URL that the authority can look up, and %q is not one", public.Hostname())
	}
	return name, nil
}
