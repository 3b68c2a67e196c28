package webtest

import (
	"bytes"
	"crypto/ecdh"
	"crypto/rand"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/internal/push"
)

// Phone is a browser's keys, and its push service.
type Phone struct {
	*Receiver
	tb   testing.TB
	key  *ecdh.PrivateKey
	auth string
}

// Subscribe has pushes for the client's device sent to a new Phone.
func (c *Client) Subscribe() *Phone {
	tb := c.site.tb
	tb.Helper()
	key, err := ecdh.P256().GenerateKey(rand.Reader)
	require.NoError(tb, err)
	p := &Phone{Receiver: NewReceiver(tb), tb: tb, key: key, auth: toText([]byte(rand.Text()[:16]))}
	c.Post("/settings/push", p.Fields()...).Location()
	return p
}

// Fields returns the subscription as a browser sends it.
func (p *Phone) Fields() []string {
	return []string{"endpoint", p.Endpoint, "p256dh", toText(p.key.PublicKey().Bytes()), "auth", p.auth}
}

// Open decrypts a push with an independent library.
func (p *Phone) Open(sent Received) (m push.Message) {
	p.tb.Helper()
	decrypt := node("decrypt.mjs", toText(p.key.Bytes()), p.auth)
	decrypt.Stdin, decrypt.Stderr = bytes.NewReader(sent.Body), p.tb.Output()
	plain, err := decrypt.Output()
	require.NoError(p.tb, err)
	require.NoError(p.tb, json.Unmarshal(plain, &m))
	return m
}
