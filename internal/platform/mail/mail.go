// Package mail sends plain-text messages through an SMTP server.
package mail

import (
	"context"
	"errors"
	"fmt"
	netmail "net/mail"
	"time"

	gomail "github.com/wneessen/go-mail"
)

const sendTimeout = 30 * time.Second

// Message is plain UTF-8 text for one recipient.
type Message struct {
	To, Subject, Body string
	Unsubscribe       string // an address at which a POST stops mail of this kind (RFC 8058), if there is one
}

// Sender sends each message over a connection of its own. A nil Sender means that mail is not set up.
type Sender struct {
	server server
	from   string
}

// New returns a sender for smtp://user:password@host:port, or nil for an empty URL. It requires
// STARTTLS unless the host is loopback or the URL ends in ?tls=off; smtps:// is TLS from the start.
func New(smtpURL, from string) (*Sender, error) {
	if smtpURL == "" {
		return nil, nil
	}
	server, err := parseServer(smtpURL)
	if err != nil {
		return nil, err
	}
	if _, err := netmail.ParseAddress(from); err != nil {
		return nil, fmt.Errorf("PASTIME_MAIL_FROM must be the sender address, not %q: %w", from, err)
	}
	return &Sender{server: server, from: from}, nil
}

// Configured reports whether there is a server to send through.
func (s *Sender) Configured() bool { return s != nil }

// Send returns once the server has taken the message, ctx has ended or 30 seconds have passed.
func (s *Sender) Send(ctx context.Context, m Message) error {
	if !s.Configured() {
		return errors.New("send mail: no SMTP server is configured")
	}
	msg := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	if err := errors.Join(msg.From(s.from), msg.To(m.To)); err != nil {
		return fmt.Errorf("send mail: %w", err)
	}
	msg.Subject(m.Subject)
	if m.Unsubscribe != "" {
		msg.SetGenHeader(gomail.HeaderListUnsubscribe, "<"+m.Unsubscribe+">")
		msg.SetGenHeader(gomail.HeaderListUnsubscribePost, "List-Unsubscribe=One-Click")
	}
	msg.SetBodyString(gomail.TypeTextPlain, m.Body)

	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	if err := s.server.deliver(ctx, msg); err != nil {
		return fmt.Errorf("send mail: %w", errors.Join(ctx.Err(), err))
	}
	return nil
}
