package signin_test

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/account"
	"pastime/internal/platform/config"
	"pastime/web/webtest"
)

// mockProvider says whatever a test has it say. Its codes are the claims that it is to sign.
type mockProvider struct {
	*httptest.Server
	instead atomic.Pointer[http.HandlerFunc]
}

func newMockProvider(t *testing.T) *mockProvider {
	t.Helper()
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(t, err)
	encode, p := base64.RawURLEncoding.EncodeToString, &mockProvider{}
	p.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		switch {
		case p.instead.Load() != nil:
			(*p.instead.Load())(w, r)
		case r.URL.Path == "/keys":
			_, _ = fmt.Fprintf(w, `{"keys":[{"kty":"RSA","e":"AQAB","n":%q}]}`, encode(key.N.Bytes()))
		case r.URL.Path == "/token":
			signed := encode([]byte(`{"alg":"RS256"}`)) + "." + encode([]byte(r.FormValue("code")))
			sum := sha256.Sum256([]byte(signed))
			if strings.Contains(r.FormValue("code"), "forged") {
				sum[0]++
			}
			signature, _ := rsa.SignPKCS1v15(nil, key, crypto.SHA256, sum[:])
			_, _ = fmt.Fprintf(w, `{"access_token":"a","token_type":"Bearer","id_token":"%s.%s"}`, signed, encode(signature))
		default:
			_, _ = fmt.Fprintf(w, `{"issuer":%q,"authorization_endpoint":"%[1]s/auth","token_endpoint":"%[1]s/token","jwks_uri":"%[1]s/keys"}`, p.URL)
		}
	}))
	t.Cleanup(p.Close)
	return p
}

func (p *mockProvider) setting(c *config.Config) {
	c.OIDC = []string{"mock=" + strings.Replace(p.URL, "//", "//pastime:secret@", 1)}
}

func TestAnIDTokenThatIsNotForThisVisitSignsNobodyIn(t *testing.T) {
	t.Parallel()
	provider := newMockProvider(t)
	site := webtest.New(t, provider.setting)
	mina := site.Member("mina")
	require.NoError(t, site.Accounts.AddLogin(t.Context(), mina.Viewer, account.Login{Issuer: provider.URL, Subject: "1"}))
	arrive := func(c *webtest.Client, purpose string, changed map[string]any) *webtest.Response {
		address, err := url.Parse(c.Post("/providers/mock", "purpose", purpose).OK().Attr("[data-departure]", "href"))
		require.NoError(t, err)
		claims := map[string]any{"iss": provider.URL, "aud": "pastime", "sub": "1", "nonce": address.Query().Get("nonce"), "exp": site.Now().Unix() + 60}
		maps.Copy(claims, changed)
		code, err := json.Marshal(claims)
		require.NoError(t, err)
		return c.Get("/providers/mock/callback?" + url.Values{"state": {address.Query().Get("state")}, "code": {string(code)}}.Encode())
	}

	assert.Equal(t, "/", arrive(site.Visitor(), "sign-in", nil).Location())
	for _, changed := range []map[string]any{
		{"nonce": "another"}, {"nonce": nil}, {"aud": "another"}, {"aud": []string{"pastime", "another"}, "azp": "another"},
		{"iss": "https://another.example"}, {"exp": site.Now().Unix() - 60}, {"sub": ""}, {"sub": "a\x00"}, {"name": "forged"},
	} {
		c := site.Visitor()
		assert.Contains(t, arrive(c, "sign-in", changed).Is(503).Text("main"), "Mock is not answering properly", changed)
		assert.False(t, c.SignedIn())
	}
	assert.Contains(t, arrive(mina, "prove", map[string]any{"auth_time": site.Now().Unix() - 3600}).Is(422).Text("main"), "did not ask who you are")
	arrive(mina, "prove", map[string]any{"auth_time": site.Now().Unix()}).Location()
}

func TestAProviderThatIsDownOrTalksNonsenseGetsAMessageAndHoldsUpNoPage(t *testing.T) {
	t.Parallel()
	provider := newMockProvider(t)
	site := webtest.New(t, provider.setting)
	says := func(text string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, text) }
	}
	for name, instead := range map[string]http.HandlerFunc{
		"an error":  func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) },
		"a hang-up": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"a page":    says("<html>"),
		"too much":  says(`{"a":"` + strings.Repeat("a", 2<<20) + `"}`),
		"a script":  says(fmt.Sprintf(`{"issuer":%q,"authorization_endpoint":"javascript://a/","token_endpoint":%[1]q,"jwks_uri":%[1]q}`, provider.URL)),
		"a wait":    func(http.ResponseWriter, *http.Request) { site.Visitor().Get("/login").OK() },
	} {
		provider.instead.Store(&instead)
		answer := site.Visitor().Post("/providers/mock", "next", "/feed").Is(503)
		assert.Contains(t, answer.Text("main"), "Mock is not answering properly", name)
		assert.True(t, answer.Has(`main a[href="/login?next=%2Ffeed"]`), name)
	}
}
