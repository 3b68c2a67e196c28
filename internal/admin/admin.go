// Package admin is what admins do to a site, and the log of it. An action and its entry share a transaction,
// and an action that changes nothing leaves no entry. The caller has checked that an admin asks.
package admin

import (
	"context"
	"strconv"

	"pastime/internal/about"
	"pastime/internal/account"
	"pastime/internal/club"
	"pastime/internal/keyword"
	"pastime/internal/moderation"
	"pastime/internal/notification"
	"pastime/internal/photo"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/jobs"
	"pastime/internal/platform/postgres"
	"pastime/internal/rank"
)

// Parts is what an admin's actions reach.
type Parts struct {
	Accounts      *account.Service
	Clubs         *club.Service
	Reports       *moderation.Service
	Notifications *notification.Service
	Keywords      *keyword.Service
	Ranking       *rank.Service
	Checks        *rank.Checks
	Jobs          *jobs.Queue
	Photos        *photo.Service
	About         *about.Service
}

// Service carries out admins' actions.
type Service struct {
	db    *postgres.Pool
	parts Parts
	now   day.Clock
}

// New returns the service.
func New(db *postgres.Pool, parts Parts, now day.Clock) *Service {
	return &Service{db: db, parts: parts, now: now}
}

// SetExcluded keeps a public record out of the ranking, or lets it back in.
func (s *Service) SetExcluded(ctx context.Context, by account.Viewer, id int64, excluded bool) (err error) {
	defer fault.Wrap(&err, "change what is ranked")
	entry := auditEntry{action: either(excluded, Exclude, Include), subject: strconv.FormatInt(id, 10)}
	return s.logged(ctx, by, &entry, func(tx *postgres.Tx) (bool, error) { return s.parts.Ranking.SetExcluded(ctx, tx, id, excluded) })
}

// CheckRanking has the ranking verified or rebuilt in the background.
func (s *Service) CheckRanking(ctx context.Context, by account.Viewer, rebuild bool) (err error) {
	defer fault.Wrap(&err, "start a check of the ranking")
	entry := auditEntry{action: either(rebuild, Rebuild, Verify)}
	return s.logged(ctx, by, &entry, func(tx *postgres.Tx) (bool, error) { return s.parts.Checks.Request(ctx, tx, rebuild) })
}

// RunJob has a scheduled job run now, in the background.
func (s *Service) RunJob(ctx context.Context, by account.Viewer, name string) (err error) {
	defer fault.Wrap(&err, "start a job")
	entry := auditEntry{action: RunJob, subject: name}
	return s.logged(ctx, by, &entry, func(tx *postgres.Tx) (bool, error) { return s.parts.Jobs.Request(ctx, tx, name) })
}

// SetDenied puts a keyword on the deny list, or takes it off.
func (s *Service) SetDenied(ctx context.Context, by account.Viewer, typed string, denied bool) (err error) {
	defer fault.Wrap(&err, "deny or allow a keyword")
	entry := auditEntry{action: either(denied, Deny, Allow)}
	return s.logged(ctx, by, &entry, func(tx *postgres.Tx) (_ bool, err error) {
		entry.subject, err = s.parts.Keywords.SetDenied(ctx, tx, typed, denied)
		return entry.subject != "", err
	})
}

// Describe changes the site's name, its about page or its rules.
func (s *Service) Describe(ctx context.Context, by account.Viewer, change about.Change) (err error) {
	defer fault.Wrap(&err, "describe the site")
	return s.logged(ctx, by, &auditEntry{action: Describe}, func(tx *postgres.Tx) (bool, error) { return s.parts.About.Update(ctx, tx, by, change) })
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
