package mail

import (
	"crypto/rand"
	"net"
	netmail "net/mail"
	"net/url"
	"regexp"
	"strings"
)

// domainName matches a fully qualified name. An IP address fails it, since the last label starts with a letter.
var domainName = regexp.MustCompile(`^(?i)([a-z0-9][a-z0-9-]*\.)+[a-z][a-z0-9-]*$`)

// siteDomain returns the host of the site's address if it is a fully qualified name, and otherwise nothing.
func siteDomain(siteURL string) string {
	u, err := url.Parse(siteURL)
	if err != nil {
		return ""
	}
	return domainName.FindString(strings.TrimSuffix(u.Hostname(), "."))
}

// addressLiteral is how a client that has no name greets a server (RFC 5321, section 4.1.3).
func addressLiteral(conn net.Conn) string {
	ip := conn.LocalAddr().(*net.TCPAddr).IP
	if ip.To4() == nil {
		return "[IPv6:" + ip.String() + "]"
	}
	return "[" + ip.String() + "]"
}

// messageID ends in the sender's domain. The library would put the machine's own name there, for all to read.
func messageID(from *netmail.Address) string {
	return rand.Text() + from.Address[strings.LastIndex(from.Address, "@"):]
}
