package admin

import (
	"context"
	"time"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// Action is a kind of thing that an admin does.
type Action string

// The actions.
const (
	Verify      Action = "verify"
	Rebuild     Action = "rebuild"
	Exclude     Action = "exclude"
	Include     Action = "include"
	Deny        Action = "deny"
	Allow       Action = "allow"
	Dismiss     Action = "dismiss"
	Hide        Action = "hide"
	Suspend     Action = "suspend"
	Reopen      Action = "reopen"
	Unhide      Action = "unhide"
	Restore     Action = "restore"
	GrantAdmin  Action = "grant"
	RevokeAdmin Action = "revoke"
	Invite      Action = "invite"
	ResetLink   Action = "reset"
	RunJob      Action = "run"
	CloseClub   Action = "close"
	OpenClub    Action = "open"
	LetBring    Action = "bring"
	StopBring   Action = "stop"
	Describe    Action = "describe"
)

// Actions lists them.
var Actions = []Action{
	Verify, Rebuild, Exclude, Include, Deny, Allow, Dismiss, Hide, Suspend, Reopen, Unhide, Restore,
	GrantAdmin, RevokeAdmin, Invite, ResetLink, RunJob, CloseClub, OpenClub, LetBring, StopBring, Describe,
}

// AuditRow is a line of the audit log. The username of an account that has been deleted is empty.
type AuditRow struct {
	At      time.Time
	Admin   string
	Action  Action
	Account string // whom it was done to
	Subject string // the id of a record, a report or a club, a keyword, or the name of a job
}

// Log returns a stretch of the audit log, the newest first, and its length. An empty action stands for any.
func (s *Service) Log(ctx context.Context, action Action, offset, limit int) (_ []AuditRow, _ int, err error) {
	defer fault.Wrap(&err, "read the audit log")
	return selectLog(ctx, s.db, action, offset, limit)
}

type auditEntry struct {
	action  Action
	account int64
	subject string
}

// logged runs change in a transaction and, if it changed something, notes the entry as change has left it.
func (s *Service) logged(ctx context.Context, by account.Viewer, entry *auditEntry, change func(*postgres.Tx) (bool, error)) error {
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		if changed, err := change(tx); err != nil || !changed {
			return err
		}
		return insertEntry(ctx, tx, by.ID, *entry, s.now())
	})
}
