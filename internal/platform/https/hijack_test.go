package https_test

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/https"
)

// pipes is a listener in memory, on which a test's clock can pass hours at once.
type pipes chan net.Conn

func (p pipes) Addr() net.Addr { return &net.TCPAddr{} }
func (p pipes) Close() error   { close(p); return nil }
func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

// overHTTP2 sends a request to a handler, on a server that allows each a minute.
func overHTTP2(t *testing.T, body io.Reader, handle http.HandlerFunc) *http.Response {
	t.Helper()
	var protocols http.Protocols
	protocols.SetUnencryptedHTTP2(true)
	listener := make(pipes, 1)
	near, far := net.Pipe()
	listener <- far
	server := &http.Server{Handler: https.Hijackable(handle), Protocols: &protocols, ReadTimeout: time.Minute, WriteTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })

	client := http.Client{Transport: &http.Transport{Protocols: &protocols, Dial: func(_, _ string) (net.Conn, error) { return near, nil }}}
	response, err := client.Post("http://site.test", "text/plain", body)
	require.NoError(t, err)
	require.Equal(t, 2, response.ProtoMajor)
	return response
}

func TestAHijackedAnswerOutlastsTheServersDeadlinesUntilTheBrowserLeaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		taken := make(chan net.Conn, 1)
		response := overHTTP2(t, nil, func(w http.ResponseWriter, _ *http.Request) {
			w.(http.Flusher).Flush()
			conn, _, err := http.NewResponseController(w).Hijack()
			assert.NoError(t, err)
			taken <- conn
		})
		conn, lines := <-taken, bufio.NewReader(response.Body)
		for range 2 {
			time.Sleep(time.Hour)
			_, err := io.WriteString(conn, "still here\n")
			require.NoError(t, err)
			line, err := lines.ReadString('\n')
			require.NoError(t, err)
			assert.Equal(t, "still here\n", line)
		}
		require.NoError(t, response.Body.Close())
		_, err := conn.Read(make([]byte, 1))
		assert.ErrorIs(t, err, io.EOF)
	})
}

func TestAHandlerCanGiveASlowUploadMoreTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		body, sender := io.Pipe()
		time.AfterFunc(5*time.Minute, func() {
			_, err := io.WriteString(sender, "a photo")
			sender.CloseWithError(err)
		})
		response := overHTTP2(t, body, func(w http.ResponseWriter, r *http.Request) {
			control, deadline := http.NewResponseController(w), time.Now().Add(10*time.Minute)
			assert.NoError(t, control.SetReadDeadline(deadline))
			assert.NoError(t, control.SetWriteDeadline(deadline))
			_, _ = io.Copy(w, r.Body)
		})
		defer response.Body.Close()
		echoed, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		assert.Equal(t, "a photo", string(echoed))
	})
}
