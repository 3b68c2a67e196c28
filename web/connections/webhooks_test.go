package connections_test

import (
	"net/http"
	"strconv"
	"sync"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"pastime/internal/platform/day"
	"pastime/internal/webhook"
	"pastime/views/ui"
	"pastime/web/webtest"
)

// hooked is Mina with a private hobby and a webhook. No job runs until flush.
type hooked struct {
	*webtest.Site
	t        *testing.T
	mina     *webtest.Client
	receiver *webtest.Receiver
	hobby    int64
	page     string // of the webhook
	start    func()
}

func newHooked(t *testing.T, fields ...string) *hooked {
	t.Helper()
	s := &hooked{Site: webtest.New(t, webtest.WithLoopback), t: t, receiver: webtest.NewReceiver(t)}
	s.mina, s.start = s.Member("mina"), sync.OnceFunc(func() { s.RunInBackground() })
	s.hobby = s.mina.Post("/hobbies", "name", "기타", "unit", "songs").ID()
	s.page = s.mina.Post(ui.WebhooksPath, append([]string{"url", s.receiver.Endpoint}, fields...)...).Location()
	return s
}

func (s *hooked) flush() []webtest.Received {
	s.t.Helper()
	s.start()
	s.Flush("webhook")
	return s.receiver.Take()
}

func (s *hooked) record(ago day.Date, fields ...string) string {
	s.t.Helper()
	return s.mina.Put(ui.DayPath(s.hobby, s.Today(s.mina.Viewer)-ago), fields...).Location()
}

func (s *hooked) outcomes() []string { return s.mina.Get(s.page).OK().Marks("data-outcome") }

func bodies(all []webtest.Received) (bodies []string) {
	for _, one := range all {
		bodies = append(bodies, string(one.Body))
	}
	return bodies
}

func TestANewRecordIsSentOnceSignedAndWithoutItsNote(t *testing.T) {
	t.Parallel()
	s := newHooked(t, "events", "record.created")
	jun := s.Member("jun")

	s.record(0, "note", "Hush", "activity", "Hush", "amount", "2.5", "minutes", "20")
	s.record(0, "note", "An edit")
	s.Share(jun, "Another's")
	s.Import(s.mina.Viewer, "old.csv", "date,hobby\n2021-01-02,기타")

	sent := s.flush()
	require.Len(t, sent, 1)
	assert.JSONEq(t, `{"type": "record.created", "timestamp": "2026-03-11T12:00:00Z", "data": {
		"username": "mina", "hobby": {"id": 1, "name": "기타", "unit": "songs"}, "date": "2026-03-11", "stickers": 1,
		"record": {"id": 1, "minutes": 20, "amount": 2.5}, "text": "Day 1 of 기타 · 2.5 songs · 20 min", "url": "`+s.Config.URL+`/records/1"}}`, string(sent[0].Body))
	verifier, err := standardwebhooks.NewWebhook(s.mina.Get(s.page).Mark("data-webhook-secret"))
	require.NoError(t, err)
	assert.NoError(t, verifier.VerifyIgnoringTimestamp(sent[0].Body, sent[0].Header))
	assert.Error(t, verifier.VerifyIgnoringTimestamp(append(sent[0].Body, ' '), sent[0].Header))
	assert.Equal(t, strconv.FormatInt(s.Now().Unix(), 10), sent[0].Header.Get("webhook-timestamp"))
	assert.Equal(t, []string{"taken"}, s.outcomes())
}

func TestAMilestoneIsSentOnceHoweverItsDaysAreRecorded(t *testing.T) {
	t.Parallel()
	s := newHooked(t, "events", "milestone.reached", "format", "text")
	s.mina.Delete(s.record(0)).Location()
	var taps sync.WaitGroup
	for ago := range day.Date(8) {
		taps.Go(func() { s.record(ago) })
	}
	taps.Wait()

	assert.ElementsMatch(t, []string{"Your first 기타 sticker!", "7 days of 기타!"}, bodies(s.flush()))
}

func TestAReminderComesAsPlainTextUnlessTheDayIsDoneByThen(t *testing.T) {
	t.Parallel()
	s := newHooked(t, "events", "reminder.due", "format", "text")
	s.mina.Post("/settings", "language", "ko").Location()
	s.mina.Put(ui.ReminderPath(s.hobby), "hour", "12").Location()
	s.receiver.Answers(http.StatusBadGateway)
	require.NoError(t, s.Reminders.SendDue(t.Context()))

	sent := s.flush()
	require.Equal(t, []string{"오늘 기타 잠깐 어때요?"}, bodies(sent))
	assert.Equal(t, "text/plain; charset=utf-8", sent[0].Header.Get("Content-Type"))

	s.record(0)
	s.Env.Clock.Add(time.Minute)
	assert.Empty(t, s.flush())
	assert.Equal(t, []string{"skipped"}, s.outcomes())
}

func TestADeliveryIsRetriedWithLongerWaitsUnderOneIdAndThenGivenUp(t *testing.T) {
	t.Parallel()
	s := newHooked(t, "events", "record.created")
	s.receiver.Answers(http.StatusInternalServerError)
	s.record(0)
	first := s.flush()[0]

	for i, wait := range webhook.Waits {
		if s.Env.Clock.Add(wait - time.Second); i%4 == 0 {
			require.Empty(t, s.flush(), "before %s", wait)
		}
		s.Env.Clock.Add(time.Second + wait/10)
		again := s.flush()
		require.Equal(t, []string{string(first.Body)}, bodies(again), "after %s", wait)
		assert.Equal(t, first.Header.Get("webhook-id"), again[0].Header.Get("webhook-id"))
		assert.Equal(t, strconv.FormatInt(s.Now().Unix(), 10), again[0].Header.Get("webhook-timestamp"))
	}

	assert.Zero(t, s.Env.Count(t, `SELECT count(*) FROM webhook_deliveries WHERE next_at IS NOT NULL`))
	s.mina = s.As(s.mina.Viewer)
	assert.Contains(t, s.mina.Get(s.page).Text("[data-delivery]"), "Refused (500) · 9 tries")
	assert.Contains(t, s.mina.Get(ui.WebhooksPath).Text("[data-webhook]"), "Not arriving")
	s.Env.Clock.Add(webhook.Kept)
	require.NoError(t, s.Jobs.Run(t.Context(), "webhook-prune"))
	assert.Zero(t, s.Env.Count(t, `SELECT count(*) FROM webhook_deliveries`))
}

func TestAReceiverIsLeftAloneForAsLongAsItAsksOrForGood(t *testing.T) {
	t.Parallel()
	s := newHooked(t, "events", "record.created")
	s.receiver.Handles(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", s.Now().Add(10*time.Minute).Format(http.TimeFormat))
		w.WriteHeader(http.StatusTooManyRequests)
	})
	s.record(0)
	require.Len(t, s.flush(), 1)
	s.Env.Clock.Add(9 * time.Minute)
	require.Empty(t, s.flush())

	s.receiver.Answers(http.StatusGone)
	s.Env.Clock.Add(2 * time.Minute)
	require.Len(t, s.flush(), 1)
	s.record(1)

	assert.Empty(t, s.flush())
	s.receiver.Answers(http.StatusOK)
	assert.True(t, s.mina.Post(s.page+"/tests").Follow().Has("[data-off]"), "a test that arrives does not hide that it is off")
}

func TestWhatWaitsFollowsAChangeASuspensionAndADeletion(t *testing.T) {
	t.Parallel()
	s, moved := newHooked(t, "events", "record.created"), webtest.NewReceiver(t)
	s.record(0)
	s.mina.Put(s.page, "url", moved.Endpoint, "format", "text").Location()
	assert.Empty(t, s.flush())
	assert.Equal(t, []string{"Day 1 of 기타"}, bodies(moved.Take()))

	moved.Answers(http.StatusNotFound)
	for ago, change := range []func(){
		func() { s.mina.Put(s.page, "enabled", "false").Location() },
		func() { s.Env.Exec(t, `UPDATE accounts SET status = 'suspended'`) },
		func() { s.mina.Delete(s.page).Location() },
	} {
		s.Env.Exec(t, `UPDATE accounts SET status = 'active'`)
		s.mina.Put(s.page, "enabled", "true").Location()
		s.record(day.Date(ago + 1))
		s.flush()
		require.Len(t, moved.Take(), 1)
		change()
		s.Env.Clock.Add(time.Minute)
		s.flush()
		assert.Empty(t, moved.Take(), ago)
	}
}

func TestTheTestButtonSavesTheFormAndSaysHowItWent(t *testing.T) {
	t.Parallel()
	s, elsewhere := newHooked(t), webtest.NewReceiver(t)

	assert.Equal(t, "The test arrived.", s.mina.Post(s.page+"/tests").Follow().Text(".notice"))
	assert.Equal(t, "webhook.test", gjson.GetBytes(s.receiver.Take()[0].Body, "type").Str)

	s.receiver.Handles(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, elsewhere.Endpoint, http.StatusTemporaryRedirect)
	})
	page := s.mina.Post(s.page+"/tests", "format", "text").Follow()
	assert.Contains(t, page.Text(".problem"), "redirect is not followed")
	assert.True(t, page.Has("[name=format][value=text][checked]"))
	assert.Empty(t, elsewhere.Take())
}

func TestAWebhookReachesNoPrivateAddressByDefault(t *testing.T) {
	t.Parallel()
	mina, receiver := webtest.New(t).Member("mina"), webtest.NewReceiver(t)

	page := mina.Post(mina.Post(ui.WebhooksPath, "url", receiver.Endpoint).Location() + "/tests").Follow()

	assert.Contains(t, page.Text(".problem"), "PASTIME_OUTBOUND_ALLOW")
	assert.Empty(t, receiver.Take())
}

func TestAWebhooksFormKeepsItsTextAndUndoesNothing(t *testing.T) {
	t.Parallel()
	s := newHooked(t)
	assert.Equal(t, s.page, s.mina.Post(ui.WebhooksPath, "url", s.receiver.Endpoint).Location(), "a second tap")
	for _, address := range []string{"ntfy.example/topic", "ftp://ntfy.example", "https://", "https://ntfy.example/my topic", s.receiver.Endpoint} {
		refused := s.mina.Post(ui.WebhooksPath, "url", address, "events", "reminder.due").Is(422)
		assert.Equal(t, address, refused.Attr("#url[aria-invalid]", "value"))
		assert.Equal(t, "reminder.due", refused.Attr("[name=events][checked]", "value"))
	}
	s.mina.Put(s.page, "events", "").Is(422)

	stale := s.mina.Get(s.page).Form(`form:has([name=url])`)
	s.mina.Put(s.page, "events", "reminder.due", "enabled", "false").Location()
	page := stale.Fill("format", "text").Send().Follow()

	assert.Equal(t, 3, page.Find("[checked]").Length())
	assert.Equal(t, 3, page.Find(`[value=text][checked], [value="reminder.due"][checked], [value=false][checked]`).Length())
}
