// Package mailtest runs an SMTP server for a test.
package mailtest

import (
	"context"
	"encoding/base64"
	"errors"
	"io"
	"mime"
	"mime/quotedprintable"
	"net"
	netmail "net/mail"
	"net/textproto"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/mail"
)

const user, password = "pastime", "p@ss/word"

// Server keeps the messages it is sent.
type Server struct {
	URL string // for mail.New, with the user and password that the server demands

	mu       sync.Mutex
	messages []mail.Message
}

// Start serves on loopback until the test ends.
func Start(tb testing.TB) *Server {
	tb.Helper()
	ctx := tb.Context()
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	require.NoError(tb, err)
	address := url.URL{Scheme: "smtp", User: url.UserPassword(user, password), Host: listener.Addr().String()}
	s := &Server{URL: address.String()}

	var running sync.WaitGroup
	running.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			context.AfterFunc(ctx, func() { _ = conn.Close() })
			running.Go(func() { s.converse(textproto.NewConn(conn)) })
		}
	})
	tb.Cleanup(func() {
		_ = listener.Close()
		running.Wait()
	})
	return s
}

// Messages returns what has been sent, oldest first and decoded. To is the bare address that the
// message was delivered to, and Body has lost its final line break.
func (s *Server) Messages() []mail.Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.messages)
}

func (s *Server) converse(conn *textproto.Conn) {
	var signedIn bool
	var recipients []string
	for reply := "220 mailtest"; conn.PrintfLine("%s", reply) == nil; {
		line, err := conn.ReadLine()
		if err != nil {
			return
		}
		reply = "250 OK"
		switch verb, argument, _ := strings.Cut(line, " "); verb {
		case "EHLO":
			reply = "250-mailtest\r\n250 AUTH PLAIN"
		case "AUTH":
			signedIn = argument == "PLAIN "+base64.StdEncoding.EncodeToString([]byte("\x00"+user+"\x00"+password))
			if reply = "235 Welcome"; !signedIn {
				reply = "535 Wrong user or password"
			}
		case "MAIL":
			if recipients = nil; !signedIn {
				reply = "530 Sign in first"
			}
		case "RCPT":
			recipients = append(recipients, strings.Trim(strings.TrimPrefix(argument, "TO:"), "<>"))
		case "DATA":
			if err := s.receive(conn, strings.Join(recipients, ", ")); err != nil {
				reply = "554 " + err.Error()
			}
		case "QUIT":
			reply = "221 Bye"
		}
	}
}

func (s *Server) receive(conn *textproto.Conn, to string) error {
	if err := conn.PrintfLine("354 Go on"); err != nil {
		return err
	}
	raw, err := netmail.ReadMessage(conn.DotReader())
	if err != nil {
		return err
	}
	subject, subjectErr := new(mime.WordDecoder).DecodeHeader(raw.Header.Get("Subject"))
	body, bodyErr := io.ReadAll(quotedprintable.NewReader(raw.Body))
	if err := errors.Join(subjectErr, bodyErr); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.messages = append(s.messages, mail.Message{
		To: to, Subject: subject, Body: strings.TrimSuffix(string(body), "\n"), Unsubscribe: oneClick(raw.Header),
	})
	return nil
}

// oneClick returns the address that a mail program would post to, which takes both headers.
func oneClick(header netmail.Header) string {
	if header.Get("List-Unsubscribe-Post") != "List-Unsubscribe=One-Click" {
		return ""
	}
	return strings.Trim(header.Get("List-Unsubscribe"), "<>")
}
