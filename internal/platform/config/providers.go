package config

import (
	"cmp"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Provider is an OpenID Connect provider that people may sign in with.
type Provider struct {
	Key, Label       string // in addresses; on buttons
	Issuer           string
	ClientID, Secret string
	Callback         string // the address that it sends people back to
}

var providerKey = regexp.MustCompile(`^[a-z][a-z0-9-]*$`)

// completeProviders names an entry by its place, as its text holds a secret.
func (c *Config) completeProviders() error {
	c.Providers = nil
	for i, entry := range c.OIDC {
		key, address, _ := strings.Cut(strings.TrimSpace(entry), "=")
		issuer, err := url.Parse(address)
		if err != nil || !providerKey.MatchString(key) || issuer.User.Username() == "" || issuer.Host == "" {
			return fmt.Errorf("PASTIME_OIDC: provider %d is not like google=https://CLIENT_ID:SECRET@accounts.google.com, "+
				"with a key in lower case, and any / ? # %% or comma in the id or the secret percent-encoded", i+1)
		}
		if issuer.Scheme != "https" && (issuer.Scheme != "http" || !isLoopback(issuer.Hostname())) {
			return fmt.Errorf("PASTIME_OIDC: the address of %s must be https", key)
		}
		p := Provider{
			Key: key, Label: cmp.Or(issuer.Query().Get("label"), strings.ToUpper(key[:1])+key[1:]), ClientID: issuer.User.Username(),
			Issuer: issuer.Scheme + "://" + issuer.Host + issuer.EscapedPath(), Callback: c.URL + "/providers/" + key + "/callback",
		}
		p.Secret, _ = issuer.User.Password()
		if slices.ContainsFunc(c.Providers, func(other Provider) bool { return other.Key == p.Key || other.Issuer == p.Issuer }) {
			return fmt.Errorf("PASTIME_OIDC: the key or the address of %s is given twice", key)
		}
		c.Providers = append(c.Providers, p)
	}
	return nil
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}

// PasskeyOrigin returns the address at which passkeys work, or nil if there is none. Browsers take only a name, over HTTPS,
// or localhost. So a site on a loopback address has them as localhost.
func (c *Config) PasskeyOrigin() *url.URL {
	public, _ := url.Parse(c.URL) // Complete has checked it.
	public.Host = strings.ToLower(public.Host)
	if isLoopback(public.Hostname()) {
		public.Host = strings.TrimSuffix("localhost:"+public.Port(), ":")
		return public
	}
	if _, err := netip.ParseAddr(public.Hostname()); err == nil || !c.Secure() {
		return nil
	}
	return public
}
