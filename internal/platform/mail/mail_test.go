package mail_test

import (
	"context"
	"io"
	"net"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/mail"
	"pastime/internal/platform/mail/mailtest"
)

const from, siteURL = "Pastime <site@pastime.example>", "https://pastime.example"

var hello = mail.Message{To: "mina@pastime.example", Subject: "Hello", Body: "Hello, Mina."}

func sender(t *testing.T, url string) *mail.Sender {
	t.Helper()
	s, err := mail.New(url, from, siteURL)
	require.NoError(t, err)
	return s
}

// serve hands each connection to the function, and returns the address to connect to.
func serve(t *testing.T, handle func(net.Conn)) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			handle(conn)
			_ = conn.Close()
		}
	}()
	return listener.Addr().String()
}

func TestWithoutAURLMailIsNotConfigured(t *testing.T) {
	s := sender(t, "")
	assert.False(t, s.Configured())
	assert.ErrorContains(t, s.Send(t.Context(), hello), "no SMTP server")
}

func TestPeoplesTextArrivesAsText(t *testing.T) {
	server := mailtest.Start(t)
	s := sender(t, server.URL)
	require.True(t, s.Configured())
	messages := []mail.Message{
		hello,
		{To: hello.To, Subject: strings.Repeat("비밀번호 재설정, ", 12) + "민아 님", Body: "안녕하세요.\n\n.\n끝"},
		{To: hello.To, Subject: "Hi\r\nBcc: joon@pastime.example\r\n\r\nNot the body", Body: "The body"},
		{To: hello.To, Subject: "Link", Body: "https://pastime.example/reset?token=" + strings.Repeat("3D", 60)},
	}
	for _, m := range messages {
		require.NoError(t, s.Send(t.Context(), m))
	}
	assert.Equal(t, messages, server.Messages())
}

func TestTheRecipientIsOneAddress(t *testing.T) {
	server := mailtest.Start(t)
	for _, to := range []string{"", "mina", "a@pastime.example, b@pastime.example", "a@pastime.example\r\nBcc: b@pastime.example"} {
		assert.Error(t, sender(t, server.URL).Send(t.Context(), mail.Message{To: to}), to)
	}
	assert.Empty(t, server.Messages())
}

func TestTheURLSaysWhereAndHowToConnect(t *testing.T) {
	for url, want := range map[string]string{
		"smtp://u:p@mail.example":        "mail.example 587 STARTTLS",
		"smtp://mail.example:25/":        "mail.example 25 STARTTLS",
		"smtp://localhost.example":       "localhost.example 587 STARTTLS",
		"smtp://mail.example:25?tls=off": "mail.example 25 plain",
		"smtp://localhost:25":            "localhost 25 plain",
		"smtp://[::1]:1025":              "::1 1025 plain",
		"smtps://u:p@mail.example":       "mail.example 465 TLS",
		"smtps://127.0.0.1:2465":         "127.0.0.1 2465 TLS",
	} {
		assert.Equal(t, want, sender(t, url).Route(), url)
	}
}

func TestABadURLIsRefusedWithoutBeingQuoted(t *testing.T) {
	for _, url := range []string{
		"u:hunter2@mail.example", "https://u:hunter2@mail.example", "smtp://u:hunter2@", "smtp://u:hunter2%@mail.example",
		"smtp://u:hunter2@mail.example:99999", "smtp://u:hunter2@mail.example?tls=no", "smtps://u:hunter2@mail.example?tls=off",
		"smtp://u:1/hunter2@mail.example", "smtp://u:1#hunter2@mail.example", "smtp://u:1?hunter2@mail.example",
	} {
		_, err := mail.New(url, from, siteURL)
		require.ErrorContains(t, err, "SMTP URL", url)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func TestABadSenderAddressIsRefusedAtOnce(t *testing.T) {
	_, err := mail.New("smtp://mail.example", "Pastime", siteURL)
	assert.ErrorContains(t, err, "sender address")
}

func TestAWrongPasswordIsReportedAndNotQuoted(t *testing.T) {
	url := strings.Replace(mailtest.Start(t).URL, "@", "hunter2@", 1)
	err := sender(t, url).Send(t.Context(), hello)
	require.ErrorContains(t, err, "535")
	assert.NotContains(t, err.Error(), "hunter2")
}

func TestSendLeavesASilentServerWhenItsContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	address := serve(t, func(conn net.Conn) {
		_, _ = io.WriteString(conn, "220 ready\r\n")
		_, _ = conn.Read(make([]byte, 1))
		cancel()
		_, _ = io.Copy(io.Discard, conn)
	})
	err := sender(t, "smtp://"+address).Send(ctx, hello)
	assert.ErrorIs(t, err, context.Canceled)
	assert.ErrorIs(t, err, net.ErrClosed, "it hung up, and did not wait for the time-out")
}
