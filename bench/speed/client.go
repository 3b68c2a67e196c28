package main

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"
)

const (
	userAgent = "Mozilla/5.0 (X11; Linux x86_64) Firefox/140.0"
	timeout   = time.Minute
)

// call is a request, and what its answer must be.
type call struct {
	method, path, cookie string
	htmx, gzip           bool
	whole                bool          // What the page fetches as it loads is fetched too.
	form                 form          // the body, if it has a file
	fields               string        // the body otherwise, URL-encoded
	wait                 time.Duration // for the answer, if not the usual

	status   int
	location string // what it starts with
	length   int    // of the body, if not 0
	marks    []mark
	lacks    string
}

// mark is some text, and how often at least a body has it.
type mark struct {
	text  string
	times int
}

// count stops once it has found enough, as the search runs on the cores of the site.
func (m mark) count(body []byte) (found int) {
	for text := []byte(m.text); found < m.times; found++ {
		_, rest, there := bytes.Cut(body, text)
		if !there {
			break
		}
		body = rest
	}
	return found
}

// answer is a response. Its body is good until the connection's next request.
type answer struct {
	header http.Header
	body   []byte
}

// conn is one keep-alive connection. http.Client would spend two more goroutines on it, on the cores of the site.
type conn struct {
	net.Conn
	reader  *bufio.Reader
	request []byte
	body    bytes.Buffer
	unwatch func() bool
}

func dial(ctx context.Context, addr string, buffer int) (*conn, error) {
	socket, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, err
	}
	unwatch := context.AfterFunc(ctx, func() { _ = socket.Close() })
	return &conn{Conn: socket, reader: bufio.NewReaderSize(socket, buffer), unwatch: unwatch}, nil
}

// dialAll returns those that it has opened, even with an error.
func dialAll(ctx context.Context, addr string, n int) (conns []*conn, _ error) {
	for range n {
		c, err := dial(ctx, addr, 64<<10)
		if err != nil {
			return conns, err
		}
		conns = append(conns, c)
	}
	return conns, nil
}

func closeAll(conns []*conn) {
	for _, c := range conns {
		c.close()
	}
}

func (c *conn) close() {
	c.unwatch()
	_ = c.Close() // Nothing is left to send.
}

// begin sends a request and reads the head of its answer.
func (c *conn) begin(q call) (*http.Response, error) {
	c.request = fmt.Appendf(c.request[:0], "%s %s HTTP/1.1\r\nHost: localhost\r\nUser-Agent: %s\r\nCookie: %s\r\n",
		cmp.Or(q.method, http.MethodGet), q.path, userAgent, q.cookie)
	if q.method != "" && q.form == "" {
		c.request = fmt.Appendf(c.request, "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: %d\r\n", len(q.fields))
	}
	if q.htmx {
		c.request = append(c.request, "HX-Request: true\r\n"...)
	}
	if q.gzip {
		c.request = append(c.request, "Accept-Encoding: gzip\r\n"...)
	}
	err := c.SetDeadline(time.Now().Add(cmp.Or(q.wait, timeout)))
	switch {
	case err != nil:
	case q.form != "":
		err = q.form.send(c.Conn, c.request)
	default:
		c.request = append(append(c.request, "\r\n"...), q.fields...)
		_, err = c.Write(c.request)
	}
	if err != nil {
		return nil, err
	}
	return http.ReadResponse(c.reader, nil)
}

func (c *conn) do(q call) (answer, error) {
	response, err := c.begin(q)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	c.body.Reset()
	if _, err := c.body.ReadFrom(response.Body); err != nil {
		return answer{}, err
	}
	a := answer{response.Header, c.body.Bytes()}
	if err := q.check(response.StatusCode, a); err != nil {
		return answer{}, fmt.Errorf("%s: %w", q.path, err)
	}
	if q.whole {
		return c.complete(q, a)
	}
	return a, nil
}

// complete asks for each part that htmx would when the page loads.
func (c *conn) complete(q call, page answer) (answer, error) {
	parts := bytes.Split(page.body, []byte(`" hx-trigger="load`))
	if len(parts) > 1 {
		c.body = bytes.Buffer{} // The parts get a buffer of their own.
	}
	for _, before := range parts[:len(parts)-1] {
		path := before[bytes.LastIndexByte(before, '"')+1:]
		if _, err := c.do(call{path: string(path), cookie: q.cookie, htmx: true, status: http.StatusOK}); err != nil {
			return answer{}, err
		}
	}
	return page, nil
}

func fetch(ctx context.Context, addr string, q call) (answer, error) {
	c, err := dial(ctx, addr, 4<<10)
	if err != nil {
		return answer{}, err
	}
	defer c.close()
	return c.do(q)
}

func (q call) check(status int, a answer) (err error) {
	switch location := a.header.Get("Location"); {
	case status != q.status:
		return fmt.Errorf("status %d, not %d", status, q.status)
	case !strings.HasPrefix(location, q.location):
		return fmt.Errorf("sent to %q, not %q", location, q.location)
	case q.length != 0 && len(a.body) != q.length:
		return fmt.Errorf("%d bytes, not %d", len(a.body), q.length)
	case q.gzip != (a.header.Get("Content-Encoding") == "gzip"):
		return fmt.Errorf("the encoding is %q", a.header.Get("Content-Encoding"))
	}
	if q.gzip && len(q.marks) > 0 {
		if a.body, err = unpack(a.body); err != nil {
			return err
		}
	}
	for _, m := range q.marks {
		if found := m.count(a.body); found < m.times {
			return fmt.Errorf("%s is there %d times, not %d", m.text, found, m.times)
		}
	}
	if q.lacks != "" && bytes.Contains(a.body, []byte(q.lacks)) {
		return fmt.Errorf("it has %s", q.lacks)
	}
	return nil
}

func unpack(body []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}
