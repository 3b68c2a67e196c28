package https

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"time"
)

const stalledReader = 10 * time.Second

// Hijackable lets a handler take over an HTTP/2 answer as it would an HTTP/1 connection, which the event stream does.
// Once the handler has returned, what is written to the connection is the rest of the body. A read ends when the browser leaves.
func Hijackable(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ProtoMajor == 1 {
			next.ServeHTTP(w, r)
			return
		}
		answer := &stream{ResponseWriter: w}
		next.ServeHTTP(answer, r)
		if answer.taken != nil {
			answer.relay(r.Context())
		}
	})
}

// stream is an HTTP/2 answer.
type stream struct {
	http.ResponseWriter
	taken net.Conn // our end of the pipe that Hijack gave out
}

func (s *stream) Unwrap() http.ResponseWriter { return s.ResponseWriter }

// Flush is for wrappers that look for the method, and do not unwrap.
func (s *stream) Flush() { _ = http.NewResponseController(s.ResponseWriter).Flush() }

func (s *stream) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	var theirs net.Conn
	s.taken, theirs = net.Pipe()
	return theirs, bufio.NewReadWriter(bufio.NewReader(theirs), bufio.NewWriter(theirs)), nil
}

func (s *stream) relay(ctx context.Context) {
	defer s.taken.Close()
	defer context.AfterFunc(ctx, func() { _ = s.taken.Close() })()
	// In HTTP/2 a deadline ends the answer even while nothing is being written.
	if http.NewResponseController(s.ResponseWriter).SetWriteDeadline(time.Time{}) == nil {
		_, _ = io.CopyBuffer(flushed{s.ResponseWriter}, s.taken, make([]byte, 256)) // However it ends, the answer is over.
	}
}

// flushed sends each write at once, and gives up on a reader who has stopped.
type flushed struct{ answer http.ResponseWriter }

func (f flushed) Write(p []byte) (int, error) {
	control := http.NewResponseController(f.answer)
	if err := control.SetWriteDeadline(time.Now().Add(stalledReader)); err != nil {
		return 0, err
	}
	n, err := f.answer.Write(p)
	return n, errors.Join(err, control.Flush(), control.SetWriteDeadline(time.Time{}))
}
