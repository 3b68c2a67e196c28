package admin_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/web/webtest"
)

// routes returns each method and address under /admin, with every part of a path filled in.
func (s *scene) routes(id, name string) (routes [][2]string) {
	for _, route := range s.Web().Router().Routes() {
		if strings.HasPrefix(route.Path, "/admin") {
			routes = append(routes, [2]string{route.Method, strings.NewReplacer(":id", id, ":name", name).Replace(route.Path)})
		}
	}
	require.Greater(s.t, len(routes), 40)
	return routes
}

func TestEveryAdminRouteIsMissingForEveryoneElse(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.report("/records/1", s.Member("joon"))
	former := s.Member("former")
	require.NoError(t, s.Accounts.SetAdmin(t.Context(), former.ID, true))
	former.Get("/admin/ranking").OK()
	s.Env.Exec(t, `UPDATE accounts SET admin = false WHERE id = $1`, former.ID) // Redis still says admin.

	for who, client := range map[string]*webtest.Client{"signed out": s.Visitor(), "member": s.author, "former admin": former} {
		for _, route := range s.routes("1", "views") {
			for _, method := range []string{route[0], http.MethodPatch} {
				answer := client.Send(method, route[1], "outcome", "hidden", "keyword", "ridge")
				assert.Equal(t, http.StatusNotFound, answer.Status, "%s: %s %s", who, method, route[1])
			}
		}
	}
	assert.Empty(t, s.logged())
}

func TestNoInputBreaksAnAdminRoute(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.React(s.record, s.admin.Viewer)
	s.Settle()
	for _, bad := range []string{"%3Cscript%3E", "%00", "%FF%FE", "99999999999999999999", "-1", "0000-01-01", "9999-12-31", strings.Repeat("%EA%B0%80", 600)} {
		query := "?page=" + strings.Join([]string{bad, "q=" + bad, "show=" + bad, "period=" + bad, "action=" + bad, "keyword=" + bad, "outcome=" + bad, "day=" + bad}, "&")
		for _, route := range append(s.routes(bad, bad), [2]string{http.MethodGet, "/admin/ranking/1"}) {
			answer := s.admin.Send(route[0], route[1]+query)
			assert.Less(t, answer.Status, 500, "%s %.60s with %.20s", route[0], route[1], bad)
			assert.NotContains(t, answer.Body, "<script>")
		}
	}
}

func TestEveryPageDrawsInBothLanguagesAndShowsNothingThatIsNotPublic(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.Befriend(s.admin.Viewer, s.author.Viewer)
	secret := s.share(s.author.Viewer, "Diary", hobby.Public, "a secret")
	s.React(secret, s.admin.Viewer)
	s.React(s.record, s.admin.Viewer)
	s.admin.Get(path("/records/%d", secret)).OK()
	require.NoError(t, s.Jobs.Run(t.Context(), "views"))
	require.NoError(t, s.Jobs.Run(t.Context(), "ranking-audit"))
	s.Env.Exec(t, `UPDATE records SET audience = 'friends' WHERE id = $1`, secret) // The ranking has yet to learn of it.

	for _, language := range account.Languages {
		s.admin.Post("/settings", "language", language).Location()
		for _, page := range []string{"ranking", "ranking?day=2026-03-11", "ranking/1", "keywords", "views", "reports", "accounts", "jobs", "redis", "log"} {
			answer := s.admin.Get("/admin/" + page).OK()
			assert.NotContains(t, answer.Body, "a secret", page)
			assert.NotContains(t, answer.Body, "Diary", page)
			assert.NotContains(t, answer.Body, "<b>ridge", page)
		}
	}
	s.admin.Get(path("/admin/ranking/%d", secret)).Is(http.StatusNotFound)
	s.admin.Put(path("/admin/ranking/%d/exclusion", secret)).Is(http.StatusNotFound)
}
