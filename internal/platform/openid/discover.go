package openid

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
)

const maxAnswer = 1 << 20

// An operator chose the providers, so unlike the addresses that people supply, they may be on a private network.
var client = &http.Client{Transport: limited{http.DefaultTransport}}

// limited bounds the size of answers, which the libraries read whole.
type limited struct{ http.RoundTripper }

func (l limited) RoundTrip(r *http.Request) (*http.Response, error) {
	answer, err := l.RoundTripper.RoundTrip(r)
	if err == nil {
		answer.Body = http.MaxBytesReader(nil, answer.Body, maxAnswer)
	}
	return answer, err
}

func bounded(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(oidc.ClientContext(ctx, client), Timeout)
}

// discovered is what a provider says of itself.
type discovered struct {
	*oidc.Provider `json:"-"`
	oauth          oauth2.Config

	Keys        string   `json:"jwks_uri"`
	Scopes      []string `json:"scopes_supported"`
	AuthMethods []string `json:"token_endpoint_auth_methods_supported"`
	PKCEMethods []string `json:"code_challenge_methods_supported"`
}

func (c Client) discover(ctx context.Context) (d discovered, err error) {
	if d.Provider, err = oidc.NewProvider(ctx, c.Issuer); err == nil {
		err = d.Claims(&d)
	}
	if err != nil {
		return d, fmt.Errorf("discover %s: %w", c.Issuer, err)
	}
	d.oauth = oauth2.Config{ClientID: c.ClientID, ClientSecret: c.Secret, RedirectURL: c.Callback, Endpoint: d.Endpoint(), Scopes: []string{oidc.ScopeOpenID}}
	for _, address := range []string{d.oauth.Endpoint.AuthURL, d.oauth.Endpoint.TokenURL, d.Keys} {
		if u, err := url.Parse(address); err != nil || u.Host == "" || u.Scheme != "https" && !strings.HasPrefix(c.Issuer, u.Scheme+"://") {
			return d, fmt.Errorf("discover %s: it names the endpoint %q", c.Issuer, address)
		}
	}
	if slices.Contains(d.Scopes, "profile") { // Some providers refuse a scope that they do not know.
		d.oauth.Scopes = append(d.oauth.Scopes, "profile")
	}
	if c.Secret == "" || len(d.AuthMethods) > 0 && !slices.Contains(d.AuthMethods, "client_secret_basic") {
		d.oauth.Endpoint.AuthStyle = oauth2.AuthStyleInParams
	}
	return d, nil
}

// Check tries the provider's discovery, its keys, and the site's id and secret. It reports whether the provider offers PKCE.
func (c Client) Check(ctx context.Context) (pkce bool, err error) {
	ctx, cancel := bounded(ctx)
	defer cancel()
	found, err := c.discover(ctx)
	if err != nil {
		return false, err
	}
	if err := checkKeys(ctx, found.Keys); err != nil {
		return false, fmt.Errorf("read the keys at %s: %w", found.Keys, err)
	}
	// A provider looks at the client before the code, so a refusal of a made-up code says that it knows the client.
	_, err = found.oauth.Exchange(ctx, "not-a-code", oauth2.VerifierOption(oauth2.GenerateVerifier()))
	if refusal, refused := errors.AsType[*oauth2.RetrieveError](err); !refused || refusal.ErrorCode != "invalid_grant" {
		return false, errors.Join(errors.New("it does not take the client's id and secret"), err)
	}
	return slices.Contains(found.PKCEMethods, "S256"), nil
}

func checkKeys(ctx context.Context, address string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	answer, err := client.Do(request)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	var set struct{ Keys []json.RawMessage }
	if err := json.NewDecoder(answer.Body).Decode(&set); err != nil || len(set.Keys) > 0 {
		return err
	}
	return errors.New("there are none")
}
