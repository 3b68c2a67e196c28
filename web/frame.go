package web

import (
	"pastime/internal/platform/mirror"
	"pastime/web/request"
)

// frame fetches what stands around every page.
func (s *Server) frame(r *request.Request) (err error) {
	if !r.Viewer.SignedIn() {
		return nil
	}
	ctx := mirror.ReadAhead(r.Context(), s.Hobbies.BadgeAhead(r.Viewer), s.Inbox.UnreadAhead(r.Viewer))
	if r.View.Badge, err = s.Hobbies.Badge(ctx, r.Viewer); err != nil {
		return err
	}
	r.View.Unread, err = s.Inbox.Unread(ctx, r.Viewer)
	return err
}

// readAhead has a whole page take some reads in the same round trip as its frame's. The page must not write to those mirrors.
func (s *Server) readAhead(r *request.Request, reads ...mirror.Read) {
	if r.Viewer.SignedIn() && !r.Partial() {
		reads = append(reads, s.Hobbies.BadgeAhead(r.Viewer), s.Inbox.UnreadAhead(r.Viewer))
		r.HTTP = r.HTTP.WithContext(mirror.ReadAhead(r.Context(), reads...))
	}
}
