package apptest

import (
	"github.com/stretchr/testify/require"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
)

// SetStatus makes an account "active", "suspended" or "deleting". Unlike the services it leaves the account's devices
// and Redis as they were, so that a test can show that the status alone keeps someone out.
func (s *Site) SetStatus(person account.Viewer, status string) {
	s.tb.Helper()
	s.Env.Exec(s.tb, `UPDATE accounts SET status = $2 WHERE id = $1`, person.ID, status)
	s.Env.Exec(s.tb, `UPDATE reactions SET counted = $2 WHERE account_id = $1 AND counted <> $2`, person.ID, status == "active")
}

// SetPaused has a hobby's owner pause it from first to last.
func (s *Site) SetPaused(hobbyID int64, first, last day.Date) {
	s.tb.Helper()
	require.NoError(s.tb, s.Hobbies.Update(s.tb.Context(), s.ownerOf(hobbyID), hobbyID, hobby.Edit{Pause: &day.Range{First: first, Last: last}}))
}

// SetArchived has a hobby's owner archive it.
func (s *Site) SetArchived(hobbyID int64) {
	s.tb.Helper()
	require.NoError(s.tb, s.Hobbies.Update(s.tb.Context(), s.ownerOf(hobbyID), hobbyID, hobby.Edit{Archived: new(true)}))
}

// SetReminder gives a hobby a reminder.
func (s *Site) SetReminder(hobbyID int64, hour int) {
	s.tb.Helper()
	_, err := s.Reminders.Set(s.tb.Context(), s.ownerOf(hobbyID), hobbyID, &day.Time{Hour: hour}, "")
	require.NoError(s.tb, err)
}

// SetAvatar gives a person a stored picture.
func (s *Site) SetAvatar(person account.Viewer, name string) {
	s.tb.Helper()
	require.NoError(s.tb, s.DB.InTx(s.tb.Context(), func(tx *postgres.Tx) error { return s.Accounts.SetAvatar(s.tb.Context(), tx, person.ID, name) }))
}

func (s *Site) ownerOf(hobbyID int64) account.Viewer {
	s.tb.Helper()
	id, err := postgres.Value[int64](s.tb.Context(), s.DB, `SELECT account_id FROM hobbies WHERE id = $1`, hobbyID)
	require.NoError(s.tb, err)
	owner, err := s.Accounts.Viewer(s.tb.Context(), id)
	require.NoError(s.tb, err)
	return owner
}
