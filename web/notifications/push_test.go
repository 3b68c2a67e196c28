package notifications_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/push"
	"pastime/web/webtest"
)

const pushPage = "/settings/push"

func TestATestPushArrivesOrSaysWhyNot(t *testing.T) {
	t.Parallel()
	site := webtest.New(t, webtest.WithLoopback)
	mina := site.Member("mina")
	phone := mina.Subscribe()
	try := func() *webtest.Response { return mina.Get(pushPage).Form(`form[action$="/tests"]`).Send() }

	try().Location()
	assert.Equal(t, "It works!", phone.Open(phone.Take()[0]).Title)

	phone.Answers(http.StatusInternalServerError)
	assert.Contains(t, try().Is(503).Text("[data-refusal]"), "status 500")
	phone.Handles(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	assert.Contains(t, try().Is(503).Text("[data-refusal]"), "no proper answer")

	phone.Handles(func(w http.ResponseWriter, _ *http.Request) {
		mina.Post("/hobbies", "name", "Meanwhile").Follow().OK()
		w.WriteHeader(http.StatusGone)
	})
	gone := try().Is(422)
	assert.Contains(t, gone.Text("[data-refusal]"), "no longer takes pushes")
	assert.False(t, gone.Has("[data-subscription]"))
}

func TestAnAddressThatIsNotPublicIsSavedAndNeverCalled(t *testing.T) {
	t.Parallel()
	mina := webtest.New(t).Member("mina")
	phone := mina.Subscribe()

	assert.Contains(t, mina.Post("/settings/push/1/tests").Is(422).Text("[data-refusal]"), "not a public")

	assert.Empty(t, phone.Take())
}

func TestSubscriptionsAreCheckedBoundedAndTheirOwnersAlone(t *testing.T) {
	t.Parallel()
	site := webtest.New(t, webtest.WithLoopback)
	mina, ben := site.Member("mina"), site.Member("ben")
	phone := mina.Subscribe()
	with := func(place int, value string, more ...string) *webtest.Response {
		fields := phone.Fields()
		fields[place] = value
		return mina.Post("/settings/push", append(fields, more...)...)
	}
	listed := func() []int64 { return mina.Get(pushPage).IDs("data-subscription") }

	for _, endpoint := range []string{"", "ftp://a.example", "https://", "https://me:secret@a.example", phone.Endpoint + strings.Repeat("a", 2048)} {
		assert.Contains(t, with(1, endpoint).Is(422).Text("[data-refusal]"), "address")
	}
	with(3, strings.Repeat("A", 87)).Is(422)
	with(5, "AAAA").Is(422)
	with(1, phone.Endpoint).Location()
	require.Equal(t, []int64{1}, listed(), "twice is once")

	ben.Post("/settings/push/1/tests").Is(404)
	ben.Delete("/settings/push/1").Is(404)
	assert.NotContains(t, mina.Get(pushPage).Body, phone.Endpoint)

	for i := range push.MaxSubscriptions + 2 {
		with(1, fmt.Sprint(phone.Endpoint, i)).Location()
	}
	assert.Len(t, listed(), push.MaxSubscriptions)
	with(1, phone.Endpoint, "replace", "on").Location()
	require.Len(t, listed(), 1)
	last := fmt.Sprint("/settings/push/", listed()[0])
	mina.Delete(last).Location()
	mina.Delete(last).Location()
	assert.Empty(t, listed())
}

func TestAStalePushFormChangesOnlyWhatItsPersonChanged(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	mina := site.Member("mina")
	form := func() webtest.Form { return mina.Get(pushPage).Form(`form[action="/settings/push"]`) }
	stale, clashing := form(), form()

	refused := form().Fill("push", "reply", "quiet_from", "7").Send().Is(422)
	assert.Equal(t, 1, refused.Find("[name=push][checked]").Length(), "the form keeps its ticks")
	form().Fill("quiet_from", "22").Send().Location()
	stale.Fill("push", "reminder").Send().Location()
	assert.Equal(t, "22:00", clashing.Fill("quiet_from", "23").Send().Is(409).Text("[data-theirs] .prose-text"))

	saved, err := site.Push.Preferences(t.Context(), mina.Viewer)
	require.NoError(t, err)
	assert.Equal(t, push.Preferences{Muted: push.Kinds[1:], QuietFrom: new(22), QuietUntil: 7}, saved)
}
