package push_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"math/big"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/session"
	"pastime/internal/push"
	"pastime/views/ui"
)

func TestAPushIsSignedWithTheSitesKeyAndOpensWithTheBrowsers(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	tablet := s.As(s.mina.Viewer).Subscribe()
	s.mina.Post("/settings", "language", "ko").Location()
	comment := s.Comment(s.ben.Viewer, s.record, 0, "<b>멋져요</b>")

	pushes := s.flush()

	require.Len(t, pushes, 1)
	m := s.phone.Open(pushes[0])
	assert.Equal(t, "<b>멋져요</b>", m.Body)
	assert.Regexp(t, "ben.*댓글", m.Title)
	assert.Equal(t, ui.CommentPath(comment), m.Path)
	assert.Equal(t, m, tablet.Open(tablet.Take()[0]), "each device has a copy of its own")
	assert.Equal(t, "86400", pushes[0].Header.Get("TTL"))

	decode := func(s string) []byte {
		data, err := base64.RawURLEncoding.DecodeString(s)
		require.NoError(t, err)
		return data
	}
	token, key, _ := strings.Cut(strings.TrimPrefix(pushes[0].Header.Get("Authorization"), "vapid t="), ", k=")
	require.Equal(t, s.mina.Get("/settings/push/key").OK().Body, key)
	public, err := ecdsa.ParseUncompressedPublicKey(elliptic.P256(), decode(key))
	require.NoError(t, err)
	parts := strings.Split(token, ".")
	signed, signature := sha256.Sum256([]byte(parts[0]+"."+parts[1])), decode(parts[2])
	assert.True(t, ecdsa.Verify(public, signed[:], new(big.Int).SetBytes(signature[:32]), new(big.Int).SetBytes(signature[32:])))
	assert.Regexp(t, `"aud":"http://127.0.0.1:\d+".*"sub":"mailto:postmaster@`, string(decode(parts[1])))
}

func TestAReminderHasARecordActionAndLastsAsLongAsItsDay(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	family := "👨‍👩‍👧‍👦"
	path := s.remind(strings.Repeat(family, 60))

	pushes := s.flush()

	require.Len(t, pushes, 1, "the longest name fits")
	m := s.phone.Open(pushes[0])
	assert.Equal(t, path, m.Path)
	assert.Equal(t, 1, m.Left)
	assert.Equal(t, path+"/days/"+s.Today(s.mina.Viewer).String(), m.Record.Path)
	assert.Equal(t, s.mina.ID, m.Record.Account)
	assert.WithinDuration(t, s.Now().Add(12*time.Hour), m.Record.Until, time.Second)
	assert.Equal(t, "43199", pushes[0].Header.Get("TTL"))
}

func TestWhatHasChangedBeforeAPushLeavesStopsIt(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	path, other := ui.RecordPath(s.record), s.Member("other")
	recorded := s.remind("Chess")
	s.mina.Put(recorded + "/days/" + s.Today(s.mina.Viewer).String()).Location()
	s.Comment(s.ben.Viewer, s.record, 0, "Before the block")
	s.Block(s.mina.Viewer, s.ben.Viewer)
	other.Put(path + "/reaction").Location()
	other.Delete(path + "/reaction").Location()
	other.Delete(ui.CommentPath(s.Comment(other.Viewer, s.record, 0, "Taken back"))).Location()
	s.Follow(other.Viewer, s.mina.Viewer)
	s.mina.Put("/settings/push", "push", "reminder", "push", "comment", "push", "reaction").Location()
	assert.Empty(t, s.flush())
	assert.Equal(t, 5, s.Env.Count(t, `SELECT count(*) FROM river_job WHERE kind = 'push' AND state = 'completed'`))

	s.Comment(other.Viewer, s.record, 0, "This one stands")
	assert.Len(t, s.flush(), 1)
}

func TestFortyReactionsInAMinuteAreOnePushAndThenOneUpdate(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.React(s.record, s.ben.Viewer)
	first := s.flush()
	require.Len(t, first, 1)
	for i := range 39 {
		s.Env.Clock.Add(time.Second)
		s.React(s.record, s.Person(fmt.Sprint("fan", i)))
	}
	assert.Empty(t, s.flush())

	s.Env.Clock.Add(push.Gap)
	update := s.flush()

	require.Len(t, update, 1)
	before, after := s.phone.Open(first[0]), s.phone.Open(update[0])
	assert.Contains(t, after.Title, "40 people")
	assert.Empty(t, after.Body, "her own note stays off the lock screen")
	assert.Equal(t, before.Tag, after.Tag)
	assert.Regexp(t, `^[\w-]{32}$`, first[0].Header.Get("Topic"))
	assert.Equal(t, first[0].Header.Get("Topic"), update[0].Header.Get("Topic"))

	s.React(s.record, s.Person("late"))
	s.mina.Get("/notifications").OK()
	s.flush()
	s.Env.Clock.Add(push.Gap)
	assert.Empty(t, s.flush(), "she has read it")
}

func TestQuietHoursFollowThePersonsClockAndEndInOnePush(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.mina.Post("/settings", "timezone", "Asia/Seoul").Location() // It is 21:00 there.
	s.prefer("quiet_from", "21", "quiet_until", "7")
	path := s.mina.Post("/hobbies", "name", "Chess").Location()
	assert.Contains(t, s.mina.Put(path+"/reminder", "hour", "21").Follow().Text(".notice"), "quiet hours")
	require.NoError(t, s.Reminders.SendDue(t.Context()))
	for i := range 3 {
		s.React(s.record, s.Person(fmt.Sprint("fan", i)))
		assert.Empty(t, s.flush())
		s.Env.Clock.Add(3 * time.Hour)
	}
	assert.Empty(t, s.flush(), "it is 06:00")

	s.Env.Clock.Add(time.Hour)
	morning := s.flush()

	require.Len(t, morning, 1, "and yesterday's reminder is of no use")
	assert.Contains(t, s.phone.Open(morning[0]).Title, "3 people")
	assert.Zero(t, s.waiting())
}

func TestAServiceThatFailsIsTriedAgainWhileThePushIsOfUse(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	tablet := s.As(s.mina.Viewer).Subscribe()
	s.phone.Handles(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "120")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	s.Follow(s.ben.Viewer, s.mina.Viewer)
	require.Len(t, s.flush(), 1)
	assert.Equal(t, 1, s.Env.Count(t, `SELECT count(*) FROM river_job WHERE kind = 'push' AND scheduled_at > now() + '1 minute'`))

	s.phone.Answers(http.StatusBadGateway)
	assert.NotEmpty(t, s.flush())
	s.phone.Handles(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	assert.NotEmpty(t, s.flush())
	assert.Equal(t, 1, s.waiting())

	s.Env.Clock.Add(push.OfUse)
	s.flush()
	assert.Zero(t, s.waiting())
	assert.Len(t, tablet.Take(), 1, "the retries for one device repeat nothing on another")
}

func TestASubscriptionThatIsGoneIsDroppedAndARefusalIsNotRepeated(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.phone.Answers(http.StatusBadRequest)
	s.As(s.mina.Viewer).Subscribe().Answers(http.StatusGone)
	s.As(s.mina.Viewer).Subscribe().Answers(http.StatusNotFound)
	s.Follow(s.ben.Viewer, s.mina.Viewer)

	assert.Len(t, s.flush(), 1)

	assert.Zero(t, s.waiting())
	assert.Equal(t, []int64{1}, s.mina.Get("/settings/push").IDs("data-subscription"))
}

func TestASubscriptionEndsWithItsDevicesSignIn(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.Env.Clock.Add(session.UsualLifetime)
	signedOut, stays, shared := s.As(s.mina.Viewer), s.As(s.mina.Viewer), s.As(s.mina.Viewer).Subscribe()
	ofSignedOut, ofStays := signedOut.Subscribe(), stays.Subscribe()
	s.Follow(s.ben.Viewer, s.mina.Viewer)
	signedOut.Post("/logout").Location()
	s.As(s.ben.Viewer).Post("/settings/push", shared.Fields()...).Location()

	assert.Empty(t, s.flush(), "her first device has not been used for a week")
	assert.Empty(t, ofSignedOut.Take())
	assert.Empty(t, shared.Take(), "that browser is now Ben's")
	assert.Len(t, ofStays.Take(), 1)
}

func TestAReactionWhoseProcessDiedIsStillPushed(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.React(s.record, s.ben.Viewer)
	s.Env.Exec(t, `DELETE FROM river_job; UPDATE notifications SET undelivered = true`)

	require.NoError(t, s.Jobs.Run(t.Context(), "reminders"))

	assert.Len(t, s.flush(), 1)
	assert.Zero(t, s.Env.Count(t, `SELECT count(*) FROM notifications WHERE undelivered`))
}
