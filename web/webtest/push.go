package webtest

import (
	"bytes"
	"crypto/ecdh"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/config"
	"pastime/internal/push"
)

// WithLoopback lets the site call the servers that a test starts.
func WithLoopback(c *config.Config) {
	c.OutboundAllow = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
}

// Phone is a browser's keys, and its push service on loopback.
type Phone struct {
	Endpoint string
	tb       testing.TB
	key      *ecdh.PrivateKey
	auth     string

	mu     sync.Mutex
	answer http.HandlerFunc
	pushes []Push
}

// Push is a request that a push service got.
type Push struct {
	Header http.Header
	Body   []byte
}

// Subscribe has pushes for the client's device sent to a new Phone.
func (c *Client) Subscribe() *Phone {
	tb := c.site.tb
	tb.Helper()
	key, err := ecdh.P256().GenerateKey(rand.Reader)
	require.NoError(tb, err)
	p := &Phone{tb: tb, key: key, auth: toText([]byte(rand.Text()[:16]))}
	p.Answers(http.StatusCreated)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // Opening it would fail.
		p.mu.Lock()
		answer := p.answer
		p.pushes = append(p.pushes, Push{r.Header, body})
		p.mu.Unlock()
		answer(w, r)
	}))
	tb.Cleanup(server.Close)
	p.Endpoint = server.URL + "/" + rand.Text()
	c.Post("/settings/push", p.Fields()...).Location()
	return p
}

// Fields returns the subscription as a browser sends it.
func (p *Phone) Fields() []string {
	return []string{"endpoint", p.Endpoint, "p256dh", toText(p.key.PublicKey().Bytes()), "auth", p.auth}
}

// Answers has the service answer with a status from now on.
func (p *Phone) Answers(status int) {
	p.Handles(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })
}

// Handles has the service answer in any way from now on.
func (p *Phone) Handles(answer http.HandlerFunc) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.answer = answer
}

// Take returns the pushes that have come since it was last called.
func (p *Phone) Take() (pushes []Push) {
	p.mu.Lock()
	defer p.mu.Unlock()
	pushes, p.pushes = p.pushes, nil
	return pushes
}

// Open decrypts a push with an independent library.
func (p *Phone) Open(sent Push) (m push.Message) {
	p.tb.Helper()
	decrypt := node("decrypt.mjs", toText(p.key.Bytes()), p.auth)
	decrypt.Stdin, decrypt.Stderr = bytes.NewReader(sent.Body), p.tb.Output()
	plain, err := decrypt.Output()
	require.NoError(p.tb, err)
	require.NoError(p.tb, json.Unmarshal(plain, &m))
	return m
}
