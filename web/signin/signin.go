// Package signin serves signing up, in and out, resetting a password, and the exchanges with passkeys and providers.
package signin

import (
	"pastime/internal/account"
	"pastime/internal/auth"
	"pastime/web/request"
)

// Handlers is the services that this area uses.
type Handlers struct {
	Auth     *auth.Service
	Accounts *account.Service
}

// Routes lists the area's pages and actions.
func (h *Handlers) Routes() []request.Route {
	return []request.Route{
		{Path: "/signup", Access: request.Anyone, Get: h.signUpForm, Post: h.signUp},
		{Path: "/login", Access: request.Anyone, Get: h.signInForm, Post: h.signIn},
		{Path: "/logout", Access: request.Anyone, Post: h.signOut},
		{Path: "/reset", Access: request.Anyone, Get: h.forgotForm, Post: h.forgot},
		{Path: "/reset/:token", Access: request.Anyone, Get: h.resetForm, Post: h.reset},
		{Path: "/passkeys/challenges", Access: request.Anyone, Post: h.challenge},
		{Path: "/providers/:key", Access: request.Anyone, Post: h.depart, Slow: request.Always},
		{Path: "/providers/:key/callback", Access: request.Anyone, Get: h.arrive, Slow: request.Always},
	}
}
