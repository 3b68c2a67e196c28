package web_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"pastime/web/webtest"
)

// noPage is the routes that answer with a fragment, a file or a redirect.
var noPage = strings.Fields(`/today /timers /records /notifications/unread /admin/ranking/check /events
	/photos/:id /photos/:id/:key /avatars/:name /clubs/:id/picture /join/:token/picture /records/:id/preview /people/:username/preview
	/admin/photos/:id /admin/reports/:id/pictures/:name /manifest/:language /settings/push/key /settings/export /calendar/:secret
	/searches /hobbies/:id/days /hobbies/:id/today /comments/:id /review /mentioned /settings/email/:token`)

// pageElsewhere is those that the tour opens at another address, or that a browser's test audits on its way.
var pageElsewhere = strings.Fields(`/hobbies/:id/summary /records/:id/share /signup /login /providers/:key/callback`)

func TestTheTourReachesEveryPage(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	tour := site.Tour()
	pages := tour.Pages(tour.Admin)

	var missed []string
	for _, route := range site.Web().Routes {
		if route.Get != nil && !strings.HasPrefix(route.Path, "/api/") && !slices.Contains(pages, tour.Path(route.Path)) {
			missed = append(missed, route.Path)
		}
	}

	assert.ElementsMatch(t, slices.Concat(noPage, pageElsewhere), missed, "the tests of access, bad input and the catalogues see only the tour's pages")
}
