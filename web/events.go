package web

import (
	"io"
	"net/http"
	"time"

	"pastime/internal/platform/session"
	"pastime/web/request"
)

const (
	streamLifetime = time.Hour // The browser then opens another.
	heartbeat      = 5 * time.Second
)

// events tells a page when to look at the inbox again. It carries no content.
func (s *Server) events(r *request.Request) error {
	stream, err := s.Inbox.Listen(r.Viewer)
	if err != nil {
		return err
	}
	defer stream.Close()
	r.Response.Header().Set("Content-Type", "text/event-stream")
	r.Response.Header().Set("Cache-Control", "no-store")
	r.Response.Header().Set("X-Accel-Buffering", "no") // for nginx
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()

	for event := "retry: 2000\n\n"; r.HTTP.Method == http.MethodGet && emit(r, event); {
		select {
		case <-stream.Nudged:
			event = "event: inbox\ndata: changed\n\n"
		case <-beat.C:
			event = ":\n\n"
		case <-stream.Stopped:
			return nil
		case <-r.Context().Done():
			return nil
		}
		if !s.stillSignedIn(r) {
			break
		}
	}
	return nil
}

// emit reports whether the browser is still there.
func emit(r *request.Request, event string) bool {
	_, err := io.WriteString(r.Response, event)
	return err == nil && http.NewResponseController(r.Response).Flush() == nil
}

// stillSignedIn is also false once the session has only expired. The browser then reconnects, which renews it.
func (s *Server) stillSignedIn(r *request.Request) bool {
	current, err := s.Sessions.New(r.HTTP, sessionCookie)
	return err == nil && session.IdentityOf(current) == r.Identity
}
