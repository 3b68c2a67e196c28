package notifications_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/hobby"
	"pastime/internal/notification"
	"pastime/internal/platform/day"
	"pastime/views/ui"
	"pastime/web/webtest"
)

func TestTheInboxGroupsReactionsAndIsReadByOpeningIt(t *testing.T) {
	t.Parallel()
	s := webtest.NewTalk(t)
	assert.Equal(t, "0", s.Mina.Get("/").Mark("data-unread"))
	s.React(s.RecordID, s.Ben.Viewer, s.Person("joon"), s.Person("ana"))
	s.Follow(s.Ben.Viewer, s.Mina.Viewer)
	assert.Equal(t, "2", s.Mina.Get("/").Mark("data-unread"))
	assert.Empty(t, s.Env.Watch(func() { s.Mina.Get("/notifications/unread").OK() }).Queries)

	page := s.Mina.Get("/notifications")
	assert.Equal(t, []string{"follow", "reaction"}, page.Marks("data-kind"))
	assert.Contains(t, page.Text(".unread[data-kind=reaction]"), "3 people cheered")
	assert.Equal(t, "0", page.Mark("data-unread"))
	assert.False(t, s.Mina.Get("/notifications").Has(".entry.unread"))
}

func TestALongInboxIsPagedAndCanBeReadAtOnce(t *testing.T) {
	t.Parallel()
	s := webtest.NewTalk(t)
	for i := range 35 {
		s.Comment(s.Ben.Viewer, s.RecordID, 0, fmt.Sprint(i))
	}
	assert.Equal(t, "5", s.Mina.Get("/notifications").Mark("data-unread"))
	page := s.Mina.Delete("/notifications/unread").Follow()
	assert.Equal(t, "0", page.Mark("data-unread"))
	assert.Len(t, page.AllIDs("data-notification"), 35)
}

func TestAKindThatIsSwitchedOffDoesNotArrive(t *testing.T) {
	t.Parallel()
	s := webtest.NewTalk(t)
	s.Mina.Post(ui.SwitchesPath, "kind", "nonsense").Is(422)
	assert.Equal(t, 1, s.Mina.Post(ui.SwitchesPath, "kind", "follow").Follow().Find("[name=kind][checked]").Length())
	s.React(s.RecordID, s.Ben.Viewer)
	s.Follow(s.Ben.Viewer, s.Mina.Viewer)
	assert.Equal(t, []notification.Kind{notification.Follow}, s.Told(s.Mina.Viewer))
}

func TestAReminderIsSetAndTurnedOffWithAForm(t *testing.T) {
	t.Parallel()
	s := webtest.NewTalk(t)
	path := ui.ReminderPath(s.Hobby(s.Mina.Viewer, "Chess", hobby.Private))
	for _, hour := range []string{"24", "-1", "noon"} {
		s.Mina.Put(path, "hour", hour).Is(422)
	}
	s.Mina.Put(path, "hour", "0").Location()
	assert.Equal(t, "00", s.Mina.Get(path).Text("[name=hour] option[selected]"))
	assert.Contains(t, s.Mina.Get(ui.SwitchesPath).Text("main"), "00:00")
	s.Mina.Put(path, "hour", "").Location()
	assert.False(t, s.Mina.Get(path).Has("[name=hour] option[selected]"))
}

func TestAStreamIsNudgedFromAnotherInstanceAndEndsAtShutdown(t *testing.T) {
	t.Parallel()
	s := webtest.NewTalk(t)
	lines := bufio.NewScanner(s.Mina.Listen())
	awaitNudge := func() {
		for lines.Scan() && lines.Text() != "event: inbox" { //nolint:revive // The condition does the work.
		}
		require.Equal(t, "event: inbox", lines.Text())
	}
	ctx, shutDown := context.WithCancel(t.Context())
	defer shutDown()
	go s.Notifications.Run(ctx)
	awaitNudge() // for what may have been missed before the subscription began

	apptest.On(t, s.Env).React(s.RecordID, s.Ben.Viewer)
	awaitNudge()
	shutDown()
	for lines.Scan() {
		assert.NotEqual(t, "event: inbox", lines.Text())
	}
	require.NoError(t, lines.Err())
}

func TestStreamsAreCappedAndEndAtSignOut(t *testing.T) {
	t.Parallel()
	s := webtest.NewTalk(t)
	phone := s.As(s.Mina.Viewer)
	var streams []io.Reader
	for range notification.MaxStreams {
		streams = append(streams, s.Mina.Listen())
	}
	phone.Get("/events").Is(http.StatusTooManyRequests)
	s.Ben.Listen()

	s.Mina.Post("/logout").Location()
	for _, stream := range streams {
		_, err := io.ReadAll(stream)
		require.NoError(t, err)
	}
	phone.Listen()
}

// No jobs are worked here, so this is the request's own time.
func BenchmarkPosting(b *testing.B) {
	for _, followers := range []int{0, 10_000} {
		b.Run(fmt.Sprint(followers, " followers"), func(b *testing.B) {
			site := webtest.New(b)
			mina := site.Member("mina")
			site.Crowd(mina.Viewer, followers)
			site.Env.Exec(b, "ANALYZE")
			path := ui.DayPath(site.Hobby(mina.Viewer, "Guitar", hobby.Public), day.Of(site.Now()))
			for b.Loop() {
				mina.Put(path, "note", "Scales").Location()
				b.StopTimer()
				site.Env.Exec(b, "DELETE FROM records")
				site.Env.Clock.Add(time.Millisecond)
				b.StartTimer()
			}
			require.Equal(b, b.N, site.Env.Count(b, `SELECT count(*) FROM river_job WHERE kind = 'fan-out'`))
		})
	}
}
