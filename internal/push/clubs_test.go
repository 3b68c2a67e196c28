package push_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/account"
	"pastime/internal/push"
	"pastime/web/webtest"
)

func TestAClubsRecordsArePushedAtMostEveryFewHoursAndNotOnceItIsMuted(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	ana, leo := s.Person("ana"), s.Person("leo")
	id := s.Club(s.ben.Viewer, "Sketchers", s.mina.Viewer, ana, leo)
	s.flush()
	share := func(who account.Viewer) []webtest.Received {
		s.Record(who, s.ClubHobby(who, "Ink", id), s.Today(who), "Not for a lock screen")
		require.NoError(t, s.Clubs.CatchUpAll(t.Context()))
		s.AwaitJobs("club-news")
		return s.flush()
	}

	pushes := share(s.ben.Viewer)
	require.Len(t, pushes, 1)
	first := s.phone.Open(pushes[0])
	assert.Equal(t, "ben recorded in Sketchers", first.Title)
	assert.Empty(t, first.Body)

	s.Env.Clock.Add(push.Gap)
	assert.Empty(t, share(ana))
	s.Env.Clock.Add(push.ClubGap)
	pushes = s.flush()
	require.Len(t, pushes, 1)
	assert.Equal(t, first.Tag, s.phone.Open(pushes[0]).Tag)

	assert.Empty(t, share(leo))
	require.NoError(t, s.Clubs.SetMuted(t.Context(), s.mina.Viewer, id, true))
	s.Env.Clock.Add(push.ClubGap)
	assert.Empty(t, s.flush())
}
