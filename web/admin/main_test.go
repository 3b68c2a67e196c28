package admin_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/testenv"
	"pastime/web/webtest"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// scene is a site with an admin, and a public record by someone else.
type scene struct {
	*webtest.Site
	t             *testing.T
	admin, author *webtest.Client
	record        int64
}

func newScene(t *testing.T) *scene {
	t.Helper()
	s := &scene{Site: webtest.New(t), t: t}
	s.admin, s.author = s.Member("root"), s.Member("mina")
	require.NoError(t, s.Accounts.SetAdmin(t.Context(), s.admin.ID, true))
	s.record = s.share(s.author.Viewer, "Guitar", hobby.Public, "the <b>ridge</b> at dawn")
	return s
}

func (s *scene) share(author account.Viewer, name string, audience hobby.Audience, note string) int64 {
	return s.Record(author, s.Hobby(author, name, audience), s.Today(author), note)
}

// again signs the admin in afresh, after the clock has moved past their session.
func (s *scene) again() *webtest.Client { return s.As(s.admin.Viewer) }

func (s *scene) rankingKey() string { return s.Redis.Key(rediskey.Ranking, "30d") }

func (s *scene) logged() []string { return s.admin.Get("/admin/log").OK().Marks("data-logged") }

func (s *scene) ranked() []int64 {
	s.Settle()
	return s.admin.Get("/admin/ranking").OK().IDs("data-ranked")
}

func member(recordID int64) string { return fmt.Sprintf("%015d", recordID) }

func path(format string, id int64) string { return fmt.Sprintf(format, id) }
