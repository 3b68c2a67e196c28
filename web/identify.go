package web

import (
	"pastime/internal/platform/fault"
	"pastime/internal/platform/session"
	"pastime/web/request"
)

// identify finds the viewer. The API takes no cookie, and a page takes no token.
func (s *Server) identify(r *request.Request) (err error) {
	if r.ToAPI() {
		err = s.readToken(r)
	} else {
		err = s.readCookies(r)
	}
	if err != nil || r.Identity == (session.Identity{}) {
		return err
	}
	if r.Writes() { // The write may change the rest of the frame.
		r.Viewer, err = s.Accounts.Viewer(r.Context(), r.Identity.Account)
	} else {
		err = r.LoadFrame()
	}
	if fault.Is(err, fault.NotFound) {
		return nil // The account has been suspended or deleted.
	}
	return err
}

func (s *Server) readToken(r *request.Request) error {
	if r.Bearer() == "" {
		return nil
	}
	grant, err := s.Tokens.Use(r.Context(), r.Bearer())
	r.Identity.Account, r.Scope = grant.Account, grant.Scope
	return fault.UnlessGone(err)
}

// readCookies takes the session, or else the refresh token, which starts a new one.
// If a server fails, the cookies are left alone, so that the person is still signed in afterwards.
func (s *Server) readCookies(r *request.Request) error {
	current, err := s.Sessions.New(r.HTTP, request.SessionCookie)
	if err != nil {
		return err
	}
	if r.Identity = session.IdentityOf(current); r.Identity != (session.Identity{}) {
		return nil
	}
	return s.refresh(r)
}

// refresh leaves a dead token's cookie alone: a sign-in in another tab may just have replaced it.
func (s *Server) refresh(r *request.Request) error {
	token := r.Cookie(request.RefreshCookie)
	if token == "" {
		return nil
	}
	grant, err := s.Auth.Refresh(r.Context(), r.Client(), token)
	if fault.Is(err, fault.SignedOut) {
		return nil
	} else if err != nil {
		return err
	}
	return r.SetCookies(grant)
}
