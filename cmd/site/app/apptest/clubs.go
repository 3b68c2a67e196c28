package apptest

import (
	"github.com/stretchr/testify/require"

	"pastime/internal/account"
	"pastime/internal/club"
)

// Club starts a club by invitation, and has the others join it by its link.
func (s *Site) Club(organiser account.Viewer, name string, members ...account.Viewer) int64 {
	s.tb.Helper()
	id, err := s.Clubs.Create(s.tb.Context(), organiser, club.Change{Name: &name}, "")
	require.NoError(s.tb, err)
	link, err := s.Clubs.Invitation(s.tb.Context(), organiser, id)
	require.NoError(s.tb, err)
	for _, member := range members {
		_, err := s.Clubs.Accept(s.tb.Context(), member, link.Token)
		require.NoError(s.tb, err)
	}
	return id
}

// ClubHobby starts a private hobby that is linked to a club.
func (s *Site) ClubHobby(owner account.Viewer, name string, clubID int64) int64 {
	s.tb.Helper()
	id, err := s.Clubs.LinkNew(s.tb.Context(), owner, clubID, name)
	require.NoError(s.tb, err)
	return id
}
