package notification_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/notification"
	"pastime/internal/platform/mirror"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/testenv"
	"pastime/internal/record"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// scene is a site with one public record, Mina's.
type scene struct {
	*apptest.Site
	t         *testing.T
	mina, ben account.Viewer
	record    int64
}

func newScene(t *testing.T) scene {
	t.Helper()
	s := scene{Site: apptest.New(t), t: t}
	s.mina, s.ben = s.Person("mina"), s.Person("ben")
	s.record = s.Record(s.mina, s.Hobby(s.mina, "Guitar", hobby.Public), s.Today(s.mina), "")
	return s
}

func (s scene) unread(person account.Viewer) int {
	s.t.Helper()
	return s.Frame(person).Unread
}

func (s scene) recordsToldTo(person account.Viewer) int {
	s.t.Helper()
	return s.Env.Count(s.t, `SELECT count(*) FROM notifications WHERE kind = 'record' AND account_id = $1`, person.ID)
}

func TestReactingOrFollowingAgainTellsNobodyTwice(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	for round := range 3 {
		s.React(s.record, s.ben)
		s.Follow(s.ben, s.mina)
		assert.Len(t, s.Told(s.mina), 2)
		assert.Equal(t, round == 0, s.unread(s.mina) == 2)
		require.NoError(t, s.Notifications.SeenAll(t.Context(), s.mina))

		require.NoError(t, s.Reactions.Delete(t.Context(), s.ben, s.record))
		require.NoError(t, s.Relations.Unfollow(t.Context(), s.ben, "mina"))
		assert.Empty(t, s.Told(s.mina))
	}
	assert.Equal(t, 2, s.Env.Count(t, `SELECT count(*) FROM notifications`))
}

func TestWhatArrivesWhileTheInboxIsBeingReadStaysUnread(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.React(s.record, s.ben)
	page, err := s.Notifications.List(t.Context(), s.mina, 0)
	require.NoError(t, err)
	s.React(s.record, s.Person("joon"))
	require.NoError(t, s.Notifications.Seen(t.Context(), s.mina, page))
	assert.Equal(t, 1, s.unread(s.mina))
}

func TestFollowersHearOfTodaysRecordsThatTheyMaySee(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	friend, muted, today := s.Person("joon"), s.Person("ana"), s.Today(s.mina)
	s.Befriend(friend, s.mina)
	s.Follow(s.ben, s.mina)
	s.Follow(muted, s.mina)
	require.NoError(t, s.Notifications.Want(t.Context(), muted, nil, ""))
	require.Zero(t, s.unread(s.ben))

	s.Record(s.mina, s.Hobby(s.mina, "Chess", hobby.Public), today-1, "back-dated")
	s.Record(s.mina, s.Hobby(s.mina, "Piano", hobby.Friends), today, "for friends")
	diary := s.Hobby(s.mina, "Diary", hobby.Private)
	s.Record(s.mina, diary, today, "private")
	s.RunInBackground()
	s.AwaitJobs("fan-out")
	assert.Equal(t, []int{1, 0}, []int{s.recordsToldTo(friend), s.recordsToldTo(s.ben)})

	share := func(audience hobby.Audience) {
		_, err := s.Records.Save(t.Context(), s.mina, diary, today, record.Change{Audience: &audience})
		require.NoError(t, err)
		s.AwaitJobs("fan-out")
	}
	share(hobby.Friends)
	share(hobby.Public)
	assert.Equal(t, []int{2, 1, 0}, []int{s.recordsToldTo(friend), s.recordsToldTo(s.ben), s.recordsToldTo(muted)})
	assert.Equal(t, 1, s.unread(s.ben))
	share(hobby.Private)
	assert.Empty(t, s.Told(s.ben))
}

func TestAFanOutThatRunsAgainAfterACrashTellsEachFollowerOnce(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.Crowd(s.mina, 2100)
	stop := s.RunInBackground()
	s.AwaitJobs("fan-out")
	require.NoError(t, s.DB.InTx(t.Context(), func(tx *postgres.Tx) error { return s.Notifications.Announce(t.Context(), tx, s.mina.ID, s.record) }))
	s.AwaitJobs("fan-out")
	require.Equal(t, 2100, s.Env.Count(t, `SELECT count(*) FROM notifications`))

	s.Env.Exec(t, `DELETE FROM notifications WHERE account_id > 1000`) // as if it had stopped after one batch
	require.NoError(t, s.DB.InTx(t.Context(), func(tx *postgres.Tx) error { return s.Notifications.Announce(t.Context(), tx, s.mina.ID, s.record) }))
	s.AwaitJobs("fan-out")
	require.Equal(t, 2100, s.Env.Count(t, `SELECT count(*) FROM notifications`))

	s.React(s.record, s.ben)
	stop() // The jobs' queries would be watched too.
	plans := s.Env.Plans(t, func() { s.Told(s.mina) })
	require.NotRegexp(t, `Function Scan|Seq Scan on (accounts|notifications|follows)`, plans)
}

func TestAModeratorsWordArrivesWhateverIsSwitchedOff(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	require.NoError(t, s.Notifications.Want(t.Context(), s.mina, nil, ""))
	s.Env.Exec(t, `UPDATE records SET hidden = true`)
	require.NoError(t, s.DB.InTx(t.Context(), func(tx *postgres.Tx) error {
		_, err := s.Notifications.Send(t.Context(), tx, notification.Event{To: s.mina.ID, Kind: notification.RecordHidden, Record: s.record})
		return err
	}))
	assert.Equal(t, []notification.Kind{notification.RecordHidden}, s.Told(s.mina))
}

func TestADeletedAccountLeavesUnreadCountsAndSummaries(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.React(s.record, s.ben)
	count := func() int {
		summaries, err := s.Reactions.QueueSummaries(t.Context(), new(mirror.Pipeline), s.mina, []int64{s.record})()
		require.NoError(t, err)
		return summaries[0].Count
	}
	require.Equal(t, []int{1, 1}, []int{s.unread(s.mina), count()})
	require.NoError(t, s.Erase.Delete(t.Context(), s.ben, ""))
	require.Equal(t, []int{0, 0}, []int{s.unread(s.mina), count()})
}

func TestPruningKeepsAnUnreadResponse(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.React(s.record, s.ben)
	require.NoError(t, s.Notifications.SeenAll(t.Context(), s.mina))
	s.Comment(s.ben, s.record, 0, "Bravo")
	s.Env.Clock.Add(notification.Kept + time.Hour)
	require.NoError(t, s.Jobs.Run(t.Context(), "inbox-prune"))
	assert.Equal(t, []notification.Kind{notification.Comment}, s.Told(s.mina))
}
