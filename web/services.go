package web

import (
	"pastime/internal/account"
	"pastime/internal/archive"
	"pastime/internal/coach"
	"pastime/internal/erase"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/ratelimit"
	"pastime/internal/platform/session"
	"pastime/internal/progress"
	"pastime/internal/record"
	"pastime/web/request"
)

// Services is what the handlers call.
type Services struct {
	Sessions  *session.Store
	Limiter   *ratelimit.Limiter
	Accounts  *account.Service
	ResetMail *account.ResetMail
	Erase     *erase.Service
	Photos    *photo.Service
	Hobbies   *hobby.Service
	Records   *record.Service
	Progress  *progress.Service
	Coach     *coach.Service
	Archive   *archive.Service
	People
	Discovery

	Admin []request.Resource // from web/admin
}
