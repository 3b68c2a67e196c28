// Package mail sends plain-text messages through an SMTP server.
package mail

import (
	"context"
	"errors"
	"fmt"
	netmail "net/mail"
	"slices"
	"time"

	gomail "github.com/wneessen/go-mail"

	"pastime/internal/platform/jobs"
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
	from   *netmail.Address
}

// New returns a sender for smtp://user:password@host:port, or nil for an empty URL. It requires
// STARTTLS unless the host is loopback or the URL ends in ?tls=off; smtps:// is TLS from the start.
// It greets the server with the host of siteURL or, if that is not a full name, with its own IP address.
func New(smtpURL, from, siteURL string) (*Sender, error) {
	if smtpURL == "" {
		return nil, nil
	}
	server, err := parseServer(smtpURL)
	if err != nil {
		return nil, err
	}
	server.greeting = siteDomain(siteURL)
	address, err := netmail.ParseAddress(from)
	if err != nil {
		return nil, fmt.Errorf("PASTIME_MAIL_FROM must be the sender address, not %q: %w", from, err)
	}
	return &Sender{server: server, from: address}, nil
}

// Configured reports whether there is a server to send through.
func (s *Sender) Configured() bool { return s != nil }

// Send returns once the server has taken the message, ctx has ended or 30 seconds have passed.
// If the recipient or the message is refused for good, the error wraps jobs.ErrPermanent.
func (s *Sender) Send(ctx context.Context, m Message) error {
	if !s.Configured() {
		return errors.New("send mail: no SMTP server is configured")
	}
	msg := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	if err := errors.Join(msg.From(s.from.String()), msg.To(m.To)); err != nil {
		return fmt.Errorf("send mail: %w: %w", jobs.ErrPermanent, err)
	}
	msg.SetMessageIDWithValue(messageID(s.from))
	msg.Subject(m.Subject)
	if m.Unsubscribe != "" {
		msg.SetGenHeader(gomail.HeaderListUnsubscribe, "<"+m.Unsubscribe+">")
		msg.SetGenHeader(gomail.HeaderListUnsubscribePost, "List-Unsubscribe=One-Click")
	}
	msg.SetBodyString(gomail.TypeTextPlain, m.Body)

	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	err := s.server.talk(ctx, func(client *gomail.Client) error { return client.DialAndSendWithContext(ctx, msg) })
	switch {
	case err == nil || msg.IsDelivered(): // Once the server has the message, a failed goodbye is no reason to send another.
		return nil
	case refusedForGood(err):
		return fmt.Errorf("send mail: %w: %w", jobs.ErrPermanent, err)
	}
	return fmt.Errorf("send mail: %w", errors.Join(ctx.Err(), err))
}

// refusedForGood reports a 5xx for the recipient or the message. One for the password or the sender
// is a mistake in the settings, and the message should still go once that is put right.
func refusedForGood(err error) bool {
	refusal, ok := errors.AsType[*gomail.SendError](err)
	steps := []gomail.SendErrReason{gomail.ErrSMTPRcptTo, gomail.ErrSMTPData, gomail.ErrSMTPDataClose}
	return ok && refusal.ErrorCode() >= 500 && slices.Contains(steps, refusal.Reason)
}
