package web_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"pastime/internal/platform/config"
	"pastime/views/ui"
	"pastime/web/webtest"
)

func TestASiteByInvitationShowsAStrangerNothing(t *testing.T) {
	t.Parallel()
	site := webtest.New(t, func(c *config.Config) { c.Signup = "invite" })
	tour := site.Tour()
	open := []string{"/", "/login", "/reset", "/reset/:token", "/unsubscribe/:token", "/offline", "/join/:token", "/manifest/:language",
		"/about", "/calendar/:secret", "/api/v1/openapi.json",
	}

	for _, route := range site.Web().Routes {
		if route.Get == nil {
			continue
		}
		answer := site.Visitor().Get(tour.Path(route.Path))
		assert.Equal(t, slices.Contains(open, route.Path), answer.Status == http.StatusOK, route.Path)
		assert.False(t, answer.Has(`[data-record], [data-club], a[href="/feed"]`), route.Path)
		if strings.HasPrefix(route.Path, "/api/") && answer.Status != http.StatusOK {
			answer.Problem(http.StatusUnauthorized)
		} else if !strings.HasPrefix(route.Path, "/admin") && route.Path != "/signup" && route.Path != "/providers/:key/callback" && answer.Status != http.StatusOK {
			assert.Contains(t, answer.Location(), "/login", route.Path)
		}
	}
	assert.NotEmpty(t, site.Member("newcomer").Get("/feed").OK().Marks("data-record"))
}

func TestThePublicAudienceIsLabelledForWhoCanRead(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		signup, readers, label string
		status                 int
	}{
		{"open", "", "Everyone", 200}, {"invite", "", "Members", 303}, {"closed", "", "Members", 303},
		{"invite", "everyone", "Everyone", 200}, {"open", "members", "Members", 303},
	} {
		site := webtest.New(t, func(settings *config.Config) { settings.Signup, settings.Readers = c.signup, c.readers })
		mina := site.Member("mina")
		_, record := site.Share(mina, "Scales")

		site.Visitor().Get(ui.RecordPath(record)).Is(c.status)
		assert.Equal(t, c.label, mina.Get("/hobbies/new").Text("label:has([value=public]) .font-semibold"))
	}
}
