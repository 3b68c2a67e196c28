package push_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/testenv"
	"pastime/web/webtest"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// scene is Mina with a phone that takes pushes and a public record, and Ben. It is noon, and no job runs until flush.
type scene struct {
	*webtest.Site
	t             *testing.T
	mina, ben     *webtest.Client
	phone         *webtest.Phone
	hobby, record int64
	running       bool
}

func newScene(t *testing.T) *scene {
	t.Helper()
	s := &scene{Site: webtest.New(t, webtest.WithLoopback), t: t}
	s.Env.Clock.Set(s.Now().Truncate(24 * time.Hour).Add(12 * time.Hour))
	s.mina, s.ben = s.Member("mina"), s.Member("ben")
	s.phone = s.mina.Subscribe()
	s.hobby, s.record = s.Share(s.mina, "A note of my own")
	return s
}

// flush returns the pushes that Mina's phone has got by the time on the site's clock.
func (s *scene) flush() []webtest.Received {
	s.t.Helper()
	if !s.running {
		s.running = true
		s.RunInBackground()
	}
	s.Flush("push")
	return s.phone.Take()
}

// waiting counts the pushes that will be tried again.
func (s *scene) waiting() int {
	return s.Env.Count(s.t, `SELECT count(*) FROM river_job WHERE kind = 'push' AND finalized_at IS NULL`)
}

// remind has a new hobby of Mina's due, with its reminder sent.
func (s *scene) remind(name string) string {
	s.t.Helper()
	path := s.mina.Post("/hobbies", "name", name).Location()
	s.mina.Put(path+"/reminder", "hour", "12").Location()
	require.NoError(s.t, s.Reminders.SendDue(s.t.Context()))
	return path
}

func (s *scene) prefer(fields ...string) {
	s.t.Helper()
	s.mina.Get("/settings/push").Form(`form[action="/settings/push"]`).Fill(fields...).Send().Location()
}
