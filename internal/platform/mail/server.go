package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/url"
	"strconv"
	"strings"

	gomail "github.com/wneessen/go-mail"
)

type security string

const (
	plain       security = "plain"
	startTLS    security = "STARTTLS"
	implicitTLS security = "TLS"
)

// server is where messages go, and how.
type server struct {
	host     string
	port     int
	user     *url.Userinfo
	security security
	tls      *tls.Config
	greeting string // the name to give in EHLO, if the site has one
}

// It quotes no part of the URL: an unescaped password can end up in any of them.
var errURL = errors.New("the SMTP URL must look like smtp://user:password@host:port[?tls=off] " +
	"or smtps://user:password@host:port, with the user and password percent-encoded")

func parseServer(smtpURL string) (server, error) {
	u, err := url.Parse(smtpURL)
	if err != nil || u.Hostname() == "" || strings.Trim(u.Path, "/") != "" || u.Fragment != "" {
		return server{}, errURL
	}
	s := server{host: u.Hostname(), user: u.User, tls: &tls.Config{ServerName: u.Hostname()}}
	defaultPort := "587"
	switch {
	case u.Scheme == "smtps" && u.RawQuery == "":
		s.security, defaultPort = implicitTLS, "465"
	case u.Scheme == "smtp" && u.RawQuery == "" && !isLoopback(s.host):
		s.security = startTLS
	case u.Scheme == "smtp" && (u.RawQuery == "" || u.RawQuery == "tls=off"):
		s.security = plain
	default:
		return server{}, errURL
	}
	port, err := strconv.ParseUint(cmp.Or(u.Port(), defaultPort), 10, 16)
	if err != nil || port == 0 {
		return server{}, errURL
	}
	s.port = int(port)
	return s, nil
}

func isLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// talk closes its connection when ctx ends. Left to itself, the library heeds ctx only while
// dialling, and keeps the connection of a failed handshake open.
func (s server) talk(ctx context.Context, say func(*gomail.Client) error) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(s.host, strconv.Itoa(s.port)))
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	dialled := func(context.Context, string, string) (net.Conn, error) {
		if s.security == implicitTLS {
			return tls.Client(conn, s.tls), nil
		}
		return conn, nil
	}
	greeting := gomail.WithHELO(cmp.Or(s.greeting, addressLiteral(conn)))
	client, err := gomail.NewClient(s.host, append(s.options(), greeting, gomail.WithDialContextFunc(dialled))...)
	if err != nil {
		return err
	}
	return say(client)
}

func (s server) options() []gomail.Option {
	policy := gomail.NoTLS
	if s.security == startTLS {
		policy = gomail.TLSMandatory
	}
	options := []gomail.Option{
		gomail.WithPort(s.port), gomail.WithTimeout(sendTimeout), gomail.WithTLSPolicy(policy), gomail.WithTLSConfig(s.tls),
	}
	if s.user == nil {
		return options
	}
	password, _ := s.user.Password()
	// NoEnc permits, and does not ask for, an open line: the URL has already settled that.
	return append(options, gomail.WithUsername(s.user.Username()), gomail.WithPassword(password),
		gomail.WithOpportunisticSMTPAuth(gomail.SMTPAuthPlainNoEnc, gomail.SMTPAuthLoginNoEnc))
}
