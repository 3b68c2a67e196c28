//go:build peers

package deploy_test

import (
	"crypto/x509"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/dns/dnsmessage"
)

// pebble is Let's Encrypt's test authority. It validates every order, on the ports that stand for 443 and 80.
type pebble struct {
	*process
	tlsPort, httpPort int
	settings          []string       // with which a site uses it
	roots             *x509.CertPool // of what it issues
}

func startPebble(t *testing.T) *pebble {
	t.Helper()
	p := &pebble{tlsPort: freePort(t), httpPort: freePort(t), roots: x509.NewCertPool()}
	own, port, management := newCertificate(t, day), freePort(t), freePort(t)
	config := writeFile(t, "pebble.json", fmt.Sprintf(`{"pebble": {
		"listenAddress": %q, "managementListenAddress": %q, "certificate": %[3]q, "privateKey": %[3]q, "tlsPort": %d, "httpPort": %d
	}}`, loopback(port), loopback(management), own.file, p.tlsPort, p.httpPort))
	cmd := exec.Command(peer(t, "pebble"), "-config", config, "-dnsserver", startResolver(t))
	cmd.Env = []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "PEBBLE_AUTHZREUSE=0"}
	p.process = start(t, cmd)
	p.awaitListening(port)
	p.awaitListening(management)

	root := newBrowser(t, "https://"+loopback(management), "127.0.0.1", own.roots).get("/roots/0")
	require.True(t, p.roots.AppendCertsFromPEM([]byte(root.body)))
	p.settings = []string{"PASTIME_ACME=https://" + loopback(port) + "/dir", "SSL_CERT_FILE=" + writeFile(t, "trusted.pem", own.pem+root.body)}
	return p
}

func (p *pebble) orders() int { return strings.Count(p.printed(), "Added order") }

// startResolver returns a DNS server to which every name is 127.0.0.1. Older pebbles ask over UDP, and newer ones over TCP.
func startResolver(t *testing.T) string {
	t.Helper()
	address := loopback(freePort(t))
	udp, err := net.ListenPacket("udp", address)
	require.NoError(t, err)
	t.Cleanup(func() { _ = udp.Close() })
	tcp, err := net.Listen("tcp", address)
	require.NoError(t, err)
	t.Cleanup(func() { _ = tcp.Close() })

	// A fault here shows as pebble's failure to look the name up.
	go func() {
		query := make([]byte, 512)
		for n, from, err := udp.ReadFrom(query); err == nil; n, from, err = udp.ReadFrom(query) {
			_, _ = udp.WriteTo(resolve(query[:n]), from)
		}
	}()
	go func() {
		for conn, err := tcp.Accept(); err == nil; conn, err = tcp.Accept() {
			var size uint16
			_ = binary.Read(conn, binary.BigEndian, &size)
			query, _ := io.ReadAll(io.LimitReader(conn, int64(size)))
			reply := resolve(query)
			_, _ = conn.Write(append(binary.BigEndian.AppendUint16(nil, uint16(len(reply))), reply...))
			_ = conn.Close()
		}
	}()
	return address
}

func resolve(query []byte) []byte {
	var message dnsmessage.Message
	if message.Unpack(query) != nil {
		return nil
	}
	message.Response = true
	for _, question := range message.Questions {
		if question.Type == dnsmessage.TypeA {
			message.Answers = append(message.Answers, dnsmessage.Resource{
				Header: dnsmessage.ResourceHeader{Name: question.Name, Class: question.Class},
				Body:   &dnsmessage.AResource{A: [4]byte{127, 0, 0, 1}},
			})
		}
	}
	reply, _ := message.Pack()
	return reply
}
