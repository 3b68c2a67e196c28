package web

import (
	"pastime/internal/account"
	"pastime/internal/coach"
	"pastime/internal/hobby"
	"pastime/internal/platform/ratelimit"
	"pastime/internal/platform/session"
	"pastime/internal/progress"
	"pastime/internal/record"
)

// Services is what the handlers call.
type Services struct {
	Sessions *session.Store
	Limiter  *ratelimit.Limiter
	Accounts *account.Service
	Hobbies  *hobby.Service
	Records  *record.Service
	Progress *progress.Service
	Coach    *coach.Service
	People
	Discovery
}
