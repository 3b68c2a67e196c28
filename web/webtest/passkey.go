package webtest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"

	"github.com/stretchr/testify/require"
)

var toText = base64.RawURLEncoding.EncodeToString

// Passkey is an authenticator with one passkey, which a test can make misbehave.
type Passkey struct {
	Origin     string // that its browser is at
	Count      uint32
	Unverified bool // It does not check its holder.

	id, handle string
	key        *ecdsa.PrivateKey
}

// NewPasskey returns an authenticator for the site.
func (s *Site) NewPasskey() *Passkey {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(s.tb, err)
	return &Passkey{Origin: s.Config.PasskeyOrigin().String(), id: rand.Text(), key: key}
}

// Answer asks the site for a challenge, with any more fields of the form, and returns what a browser would answer it with.
func (p *Passkey) Answer(c *Client, purpose string, fields ...string) string {
	tb := c.site.tb
	tb.Helper()
	var asked struct {
		PublicKey struct {
			Challenge string
			User      struct{ ID string }
		}
	}
	require.NoError(tb, json.Unmarshal([]byte(c.HTMX().Post("/passkeys/challenges", append(fields, "purpose", purpose)...).OK().Body), &asked))
	var response map[string]string
	if asked.PublicKey.User.ID != "" {
		p.handle, response = asked.PublicKey.User.ID, p.create(asked.PublicKey.Challenge)
	} else {
		response = p.sign(asked.PublicKey.Challenge)
	}
	encoded, err := json.Marshal(response)
	require.NoError(tb, err)
	return fmt.Sprintf(`{"type":"public-key","id":%q,"rawId":%[1]q,"response":%s}`, toText([]byte(p.id)), encoded)
}

func (p *Passkey) clientData(act, challenge string) []byte {
	return fmt.Appendf(nil, `{"type":"webauthn.%s","challenge":%q,"origin":%q}`, act, challenge, p.Origin)
}

func (p *Passkey) authenticatorData(flags byte) []byte {
	const present, verified = 1, 1 << 2
	if flags |= present; !p.Unverified {
		flags |= verified
	}
	origin, _ := url.Parse(p.Origin) // A test wrote it.
	host := sha256.Sum256([]byte(origin.Hostname()))
	p.Count++
	return binary.BigEndian.AppendUint32(append(host[:], flags), p.Count)
}

// create writes its CBOR by hand: an ES256 key, within an attestation of the format "none".
func (p *Passkey) create(challenge string) map[string]string {
	const hasCredential = 1 << 6
	point, _ := p.key.PublicKey.Bytes() // It is on the curve.
	key := slices.Concat([]byte("\xa5\x01\x02\x03\x26\x20\x01\x21\x58\x20"), point[1:33], []byte("\x22\x58\x20"), point[33:])
	data := slices.Concat(p.authenticatorData(hasCredential), make([]byte, 17), []byte{byte(len(p.id))}, []byte(p.id), key)
	attestation := slices.Concat([]byte("\xa3\x63fmt\x64none\x67attStmt\xa0\x68authData\x58"), []byte{byte(len(data))}, data)
	return map[string]string{"clientDataJSON": toText(p.clientData("create", challenge)), "attestationObject": toText(attestation)}
}

func (p *Passkey) sign(challenge string) map[string]string {
	client, data := p.clientData("get", challenge), p.authenticatorData(0)
	clientHash := sha256.Sum256(client)
	signed := sha256.Sum256(slices.Concat(data, clientHash[:]))
	signature, _ := ecdsa.SignASN1(rand.Reader, p.key, signed[:]) // The system's randomness does not fail.
	return map[string]string{"clientDataJSON": toText(client), "authenticatorData": toText(data), "signature": toText(signature), "userHandle": p.handle}
}

// Prove has the site take it that the client's person has just confirmed who they are, on all their devices.
func (c *Client) Prove() *Client {
	c.site.tb.Helper()
	c.site.Env.Exec(c.site.tb, `UPDATE devices SET proved_at = $2 WHERE account_id = $1`, c.ID, c.site.Now())
	return c
}

// AddPasskey gives the client's account a new passkey.
func (c *Client) AddPasskey() *Passkey {
	c.site.tb.Helper()
	key := c.site.NewPasskey()
	c.Post("/settings/passkeys", "passkey", key.Answer(c.Prove(), "add")).Location()
	return key
}
