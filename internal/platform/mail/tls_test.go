package mail_test

import (
	"bufio"
	"crypto/tls"
	"io"
	"net"
	"net/http/httptest"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/mail"
	"pastime/internal/platform/mail/mailtest"
)

// behindTLS returns a URL that reaches the server only through TLS, begun as the scheme says.
func behindTLS(t *testing.T, server *mailtest.Server, scheme string, config *tls.Config) string {
	t.Helper()
	u, err := url.Parse(server.URL)
	require.NoError(t, err)
	backAddress := u.Host
	u.Scheme, u.Host = scheme, serve(t, func(front net.Conn) {
		back, err := new(net.Dialer).DialContext(t.Context(), "tcp", backAddress)
		if err != nil {
			return
		}
		defer func() { _ = back.Close() }()
		replies := bufio.NewReader(back)
		if scheme == "smtp" {
			greeting, _ := replies.ReadString('\n')
			for _, reply := range []string{greeting, "250-front\r\n250 STARTTLS\r\n"} {
				_, _ = io.WriteString(front, reply)
				_, _ = bufio.NewReader(front).ReadString('\n')
			}
			_, _ = io.WriteString(front, "220 Go on\r\n")
		}
		secure := tls.Server(front, config)
		go func() { _, _ = io.Copy(secure, replies) }()
		_, _ = io.Copy(back, secure)
	})
	return u.String()
}

func TestMailGoesOverTLSOnlyToATrustedServer(t *testing.T) {
	certified := httptest.NewTLSServer(nil) // for its certificate, which names 127.0.0.1
	certified.Close()
	for _, scheme := range []string{"smtp", "smtps"} {
		t.Run(scheme, func(t *testing.T) {
			server := mailtest.Start(t)
			s := sender(t, behindTLS(t, server, scheme, certified.TLS))
			s.TreatAsRemote()
			require.ErrorContains(t, s.Send(t.Context(), hello), "certificate")

			s.Trust(certified.Certificate())
			require.NoError(t, s.Send(t.Context(), hello))
			assert.Equal(t, []mail.Message{hello}, server.Messages())
		})
	}
}

func TestARemoteServerWithoutSTARTTLSGetsNothing(t *testing.T) {
	server := mailtest.Start(t)
	s := sender(t, server.URL)
	s.TreatAsRemote()
	assert.ErrorContains(t, s.Send(t.Context(), hello), "STARTTLS")
	assert.Empty(t, server.Messages())
}
