package apptest

import (
	"pastime/internal/account"
	"pastime/internal/platform/day"
)

// These write rows directly, and leave Redis as it was.

// SetStatus makes an account "active", "suspended" or "deleting".
func (s *Site) SetStatus(person account.Viewer, status string) {
	s.tb.Helper()
	s.Env.Exec(s.tb, `
		WITH changed AS (UPDATE accounts SET status = $2 WHERE id = $1)
		UPDATE reactions SET counted = ($2 = 'active') WHERE account_id = $1`, person.ID, status)
}

// SetPaused pauses a hobby from first to last.
func (s *Site) SetPaused(hobbyID int64, first, last day.Date) {
	s.tb.Helper()
	s.Env.Exec(s.tb, `INSERT INTO pauses VALUES ($1, $2, $3)`, hobbyID, first, last)
}

// SetArchived archives a hobby.
func (s *Site) SetArchived(hobbyID int64) {
	s.tb.Helper()
	s.Env.Exec(s.tb, `UPDATE hobbies SET archived = true WHERE id = $1`, hobbyID)
}
