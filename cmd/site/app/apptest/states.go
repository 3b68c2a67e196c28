package apptest

import (
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"pastime/internal/account"
	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
	"pastime/internal/reaction"
)

// SetStatus makes an account "active", "suspended" or "deleting". Unlike the services it leaves the account's devices
// and Redis as they were, so that a test can show that the status alone keeps someone out.
func (s *Site) SetStatus(person account.Viewer, status string) {
	s.tb.Helper()
	s.Env.Exec(s.tb, `UPDATE accounts SET status = $2 WHERE id = $1`, person.ID, status)
	require.NoError(s.tb, pgx.BeginFunc(s.tb.Context(), s.DB, func(tx pgx.Tx) error {
		_, err := reaction.SetCounted(s.tb.Context(), tx, person.ID, account.Status(status) == account.Active)
		return err
	}))
}

// SetPaused has a hobby's owner pause it from first to last.
func (s *Site) SetPaused(hobbyID int64, first, last day.Date) {
	s.tb.Helper()
	require.NoError(s.tb, s.Hobbies.Pause(s.tb.Context(), s.ownerOf(hobbyID), hobbyID, day.Range{First: first, Last: last}))
}

// SetArchived has a hobby's owner archive it.
func (s *Site) SetArchived(hobbyID int64) {
	s.tb.Helper()
	require.NoError(s.tb, s.Hobbies.SetArchived(s.tb.Context(), s.ownerOf(hobbyID), hobbyID, true))
}

func (s *Site) ownerOf(hobbyID int64) account.Viewer {
	s.tb.Helper()
	id, err := postgres.Value[int64](s.tb.Context(), s.DB, `SELECT account_id FROM hobbies WHERE id = $1`, hobbyID)
	require.NoError(s.tb, err)
	owner, err := s.Accounts.Viewer(s.tb.Context(), id)
	require.NoError(s.tb, err)
	return owner
}
