//go:build firefox

package firefox

import (
	"crypto/rand"
	"encoding/base64"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/net/websocket"
)

// startPushService speaks as much of Mozilla's push protocol as one browser needs, and returns its address.
// It passes pushes on as they come, so Firefox itself decrypts them.
func startPushService(t *testing.T) string {
	t.Helper()
	var browser atomic.Pointer[websocket.Conn]
	mux := http.NewServeMux()
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	mux.Handle("GET /", websocket.Server{Handler: func(conn *websocket.Conn) {
		browser.Store(conn)
		for {
			var asked struct{ MessageType, ChannelID string }
			if websocket.JSON.Receive(conn, &asked) != nil {
				return
			}
			if asked.MessageType == "hello" || strings.HasSuffix(asked.MessageType, "register") {
				_ = websocket.JSON.Send(conn, object{
					"messageType": asked.MessageType, "status": 200, "uaid": "test", "use_webpush": true,
					"channelID": asked.ChannelID, "pushEndpoint": server.URL + "/" + asked.ChannelID,
				})
			}
		}
	}})
	mux.HandleFunc("POST /", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		_ = websocket.JSON.Send(browser.Load(), object{
			"messageType": "notification", "channelID": path.Base(r.URL.Path), "version": rand.Text(),
			"data": base64.RawURLEncoding.EncodeToString(body), "headers": object{"encoding": r.Header.Get("Content-Encoding")},
		})
		w.WriteHeader(http.StatusCreated)
	})
	return strings.Replace(server.URL, "http", "ws", 1)
}
