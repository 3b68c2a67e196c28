// Package outbound is the one client for addresses that people supply. It keeps them from reaching, through the site,
// what only the site can reach.
package outbound

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"syscall"
	"time"
)

// Timeout bounds a whole call.
const Timeout = 8 * time.Second

const maxReply = 16 << 10 // of the headers, and of the body

// ErrRefused says that an address is not one that the site may call.
var ErrRefused = errors.New("the address is not public, or not https, and PASTIME_OUTBOUND_ALLOW does not name its network")

// Client follows no redirect, and uses no proxy, as the proxy's would be the only address that it could check.
type Client struct{ secure, plain *http.Client }

// New returns a client for public addresses over HTTPS, and for the allowed networks over plain HTTP too.
func New(allowed []netip.Prefix) *Client {
	return &Client{
		secure: dialling(func(a netip.Addr) bool { return Public(a) || within(allowed, a) }),
		plain:  dialling(func(a netip.Addr) bool { return within(allowed, a) }),
	}
}

// dialling checks each address just before it connects, so a name that is pointed elsewhere later gains nothing.
func dialling(may func(netip.Addr) bool) *http.Client {
	dialer := net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		if to, err := netip.ParseAddrPort(address); err != nil || !may(to.Addr().Unmap()) {
			return ErrRefused
		}
		return nil
	}}
	return &http.Client{
		Timeout:       Timeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			DialContext: dialer.DialContext, ForceAttemptHTTP2: true, TLSHandshakeTimeout: Timeout,
			MaxResponseHeaderBytes: maxReply, MaxIdleConns: 16, IdleConnTimeout: time.Minute,
		},
	}
}

// Do sends a request, and returns the reply with the start of its body already read. An error names only the host,
// as the rest of such an address is often a secret.
func (c *Client) Do(request *http.Request) (*http.Response, error) {
	client := c.plain
	if request.URL.Scheme == "https" {
		client = c.secure
	}
	reply, err := client.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok { // It has no other kind of error.
		return nil, fmt.Errorf("call %s: %w", request.URL.Host, failed.Err)
	}
	defer reply.Body.Close()
	start, _ := io.ReadAll(io.LimitReader(reply.Body, maxReply)) // The status holds even if the body breaks off.
	read := *reply
	read.Body = io.NopCloser(bytes.NewReader(start))
	return &read, nil
}

// RetryAfter returns how long a reply asks to be left alone, in seconds or until a date; 0 if it does not say.
func RetryAfter(reply *http.Response, now time.Time) time.Duration {
	asked := reply.Header.Get("Retry-After")
	if until, err := http.ParseTime(asked); err == nil {
		return max(until.Sub(now), 0)
	}
	seconds, _ := strconv.ParseUint(asked, 10, 31) // Nonsense is 0, and too much is the most.
	return time.Duration(seconds) * time.Second
}
