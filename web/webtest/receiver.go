package webtest

import (
	"crypto/rand"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/config"
)

// WithLoopback lets the site call the servers that a test starts.
func WithLoopback(c *config.Config) {
	c.OutboundAllow = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
}

// Receiver is a service on loopback that the site sends to.
type Receiver struct {
	Endpoint string

	mu       sync.Mutex
	answer   http.HandlerFunc
	received []Received
}

// Received is a request that a Receiver got.
type Received struct {
	Header http.Header
	Body   []byte
}

// NewReceiver returns one that takes everything.
func NewReceiver(tb testing.TB) *Receiver {
	tb.Helper()
	p := &Receiver{}
	p.Answers(http.StatusCreated)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // A part of it would fail the test.
		p.mu.Lock()
		answer := p.answer
		p.received = append(p.received, Received{r.Header, body})
		p.mu.Unlock()
		answer(w, r)
	}))
	tb.Cleanup(server.Close)
	p.Endpoint = server.URL + "/" + rand.Text()
	return p
}

// Answers has the service answer with a status from now on.
func (p *Receiver) Answers(status int) {
	p.Handles(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })
}

// Handles has the service answer in any way from now on.
func (p *Receiver) Handles(answer http.HandlerFunc) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.answer = answer
}

// Take returns what has come since it was last called.
func (p *Receiver) Take() (received []Received) {
	p.mu.Lock()
	defer p.mu.Unlock()
	received, p.received = p.received, nil
	return received
}

// Flush has each waiting job of a kind look at the site's clock now, as it would once the real one had come so far,
// and waits until they and the deliveries that lead to them are done. The site must be running in the background.
func (s *Site) Flush(kind string) {
	s.tb.Helper()
	s.Env.Exec(s.tb, `UPDATE river_job SET state = 'available', scheduled_at = now() WHERE kind = $1 AND finalized_at IS NULL AND state <> 'running'`, kind)
	require.Eventually(s.tb, func() bool {
		s.Env.Exec(s.tb, `SELECT pg_notify('public.river_insert', json_build_object('queue', q)::text) FROM unnest(ARRAY['default', $1]) q`, kind)
		return s.Env.Count(s.tb, `
			SELECT count(*) FROM river_job WHERE kind IN ('deliver', $1) AND (state = 'running' OR state = 'available' AND scheduled_at <= now())`, kind) == 0
	}, time.Minute, 25*time.Millisecond)
}
