package admin_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/notification"
	"pastime/web/webtest"
)

func (s *scene) report(target string, reporter *webtest.Client) {
	reporter.Post(target+"/report", "reason", "spam").Location()
}

func (s *scene) queue(shown string) []int64 {
	return s.admin.Get("/admin/reports?show=" + shown).OK().IDs("data-report")
}

func TestHiddenContentLeavesEveryListAndUndoBringsItBack(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.React(s.record, s.admin.Viewer)
	s.report("/records/1", s.Member("joon"))
	s.report("/records/1", s.Member("haru"))
	listed := func(want ...int64) {
		for _, list := range []string{"/feed", "/feed?sort=new", "/search?q=ridge", "/search?q=dawn"} {
			assert.Equal(t, want, s.Visitor().Get(list).OK().IDs("data-record"), list)
		}
	}
	s.Settle()
	s.Visitor().Get("/feed").OK()
	s.Visitor().Get("/search?q=ridge").OK() // One result is cached before, and the other while it is hidden.

	s.admin.Put("/admin/reports/1/outcome", "outcome", "hidden").Location()
	s.admin.Put("/admin/reports/1/outcome", "outcome", "hidden").Location()
	listed()
	assert.Empty(t, s.ranked())
	assert.Empty(t, s.queue(""))
	assert.Equal(t, []int64{2, 1}, s.queue("hidden"))
	assert.Equal(t, []notification.Kind{notification.RecordHidden, notification.Reaction}, s.Told(s.author.Viewer))
	assert.Equal(t, "hidden", s.admin.Get("/admin/ranking/1").Mark("data-unranked"))
	s.admin.Put("/admin/reports/2/outcome", "outcome", "dismissed").Is(http.StatusUnprocessableEntity)

	s.admin.Delete("/admin/reports/2/outcome").Location()
	assert.Equal(t, []int64{s.record}, s.ranked())
	listed(s.record)
	assert.Equal(t, []int64{1, 2}, s.queue(""))
	assert.Equal(t, []string{"unhide", "hide"}, s.logged())
}

func TestAHiddenCommentIsShownOnlyToItsWriterWhoIsTold(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	joon := s.Member("joon")
	comment := s.Comment(joon.Viewer, s.record, 0, "buy this")
	s.report(path("/comments/%d", comment), s.author)
	s.admin.Put("/admin/reports/1/outcome", "outcome", "hidden").Location()
	assert.NotContains(t, s.Visitor().Get("/records/1").Body, "buy this")
	assert.Contains(t, joon.Get("/records/1").Body, "buy this")
	assert.Equal(t, []notification.Kind{notification.CommentHidden}, s.Told(joon.Viewer))
}

func TestAReportShowsWhatItCapturedAfterTheRecordIsGone(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	for _, name := range []string{"captured", "other"} {
		require.NoError(t, s.Files.Put(t.Context(), name+".jpg", []byte(name)))
	}
	s.report("/records/1", s.Member("joon"))
	s.Env.Exec(t, `UPDATE reports SET pictures = '{captured}'`)
	s.author.Delete("/records/1").Location()

	page := s.admin.Get("/admin/reports")
	assert.Equal(t, "the <b>ridge</b> at dawn", page.Text("blockquote"))
	assert.Equal(t, "captured", s.admin.Get(page.Attr("figure img", "src")).OK().Body)
	s.admin.Get("/admin/reports/1/pictures/other").Is(http.StatusNotFound)
	s.admin.Put("/admin/reports/1/outcome", "outcome", "hidden").Location()
	assert.Empty(t, s.queue(""))
}

func TestSuspendingFromAReportCanBeUndone(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.report("/people/mina", s.Member("joon"))
	s.admin.Put("/admin/reports/1/outcome", "outcome", "hidden").Is(http.StatusUnprocessableEntity)
	s.admin.Put("/admin/reports/1/outcome", "outcome", "suspended").Location()
	assert.False(t, s.author.SignedIn())
	s.Visitor().Get("/people/mina").Is(http.StatusNotFound)

	s.admin.Delete("/admin/reports/1/outcome").Location()
	s.Visitor().Get("/people/mina").OK()
	assert.Equal(t, []int64{1}, s.queue(""))
}

func TestUndoingADismissalLeavesOneOpenReportForEachPerson(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	joon := s.Member("joon")
	s.report("/records/1", joon)
	s.admin.Put("/admin/reports/1/outcome", "outcome", "dismissed").Location()
	s.Env.Exec(t, `UPDATE reports SET hides = false`)
	s.report("/records/1", joon)
	s.admin.Delete("/admin/reports/1/outcome").Location()
	assert.Equal(t, []int64{2}, s.queue(""))
}

func TestAdminsHearOfReportsInOneEntryThatNamesNobody(t *testing.T) {
	t.Parallel()
	s := webtest.NewTalk(t)
	admin := s.NewAdmin()

	for _, reporter := range []*webtest.Client{s.Ben, s.Member("ana")} {
		reporter.Post(s.Path+"/report", "reason", "spam").Location()

		assert.Equal(t, "1", admin.Get("/settings").Attr("[data-unread]", "data-unread"))
		inbox := admin.Get("/notifications")
		inbox.Mark("data-notification")
		assert.True(t, inbox.Has(`main a[href="/admin/reports"]`))
		assert.NotContains(t, inbox.Text("main"), reporter.Username)
	}
	assert.Empty(t, s.Mina.Get("/notifications").Marks("data-notification"))

	s.Member("leo").Post(s.Path+"/report", "reason", "spam").Location()
	assert.Equal(t, "1", admin.Get("/settings").Attr("[data-unread]", "data-unread"))
	admin.Put("/admin/reports/1/outcome", "outcome", "dismissed").Location()
	assert.Equal(t, "0", admin.Get("/settings").Attr("[data-unread]", "data-unread"))
	s.Ben.Post("/people/mina/report", "reason", "spam").Location()
	assert.Equal(t, "1", admin.Get("/settings").Attr("[data-unread]", "data-unread"))
	s.Ben.Get("/settings/reports").Form(`form[action="/settings/reports/4"] button`).Send().Location()
	assert.Equal(t, "0", admin.Get("/settings").Attr("[data-unread]", "data-unread"))
	assert.Empty(t, admin.Get("/notifications").Marks("data-notification"), "no report is open")
}
