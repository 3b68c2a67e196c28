package clubs_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/club"
	"pastime/internal/notification"
	"pastime/internal/photo"
	"pastime/internal/platform/config"
	"pastime/internal/platform/picture/picturetest"
	"pastime/views/ui"
	"pastime/web/webtest"
)

func TestALinkShowsTheClubAndJoinsNobodyUntilTheyTap(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	ana := s.Member("ana")

	page := ana.Get(s.Link).OK()
	assert.Equal(t, "Sketchers", page.Text("h1"))
	ana.Get(s.Path).Is(404)

	form := page.Form("main button")
	for range 2 {
		assert.Equal(t, s.Path, form.Send().Location())
	}
	assert.Equal(t, []string{"mina", "ben", "ana"}, ana.Get(s.Path+"/members").Marks("data-person"))
	assert.Empty(t, ana.Get(s.Path).Marks("data-invitation"))
	assert.Equal(t, s.Path, ana.Get(s.Link).Location())
}

func TestAClubIsMadeOnceForEachTimeItsFormWasDrawn(t *testing.T) {
	t.Parallel()
	mina := webtest.New(t).Member("mina")
	form := mina.Get("/clubs/new").Form("#name").Fill("name", " ", "description", "On Sundays")
	assert.Equal(t, "On Sundays", form.Send().Is(422).Text("#description"))

	form.Fill("name", "Sketchers")
	assert.Equal(t, form.Send().Location(), form.Send().Location())
	assert.Len(t, mina.Get("/clubs").Marks("data-club"), 1)
}

func TestALinkExpiresRunsOutAndIsReplaced(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	replace := func(fields ...string) string {
		form := s.Mina.Get(s.Path + "/invitation").Form("#days").Fill(fields...)
		link := form.Send().Follow().Mark("data-invitation")
		require.Equal(t, link, form.Send().Follow().Mark("data-invitation"), "a second tap keeps it")
		return link
	}
	people := []*webtest.Client{s.Member("a1"), s.Member("a2"), s.Member("a3"), s.Member("a4")}

	link := replace("places", "2")
	people[0].Put(s.Link).Is(404)
	var taps sync.WaitGroup
	for _, person := range people {
		taps.Go(func() { person.Put(link) })
	}
	taps.Wait()
	assert.Equal(t, "4", s.Mina.Get(s.Path).Mark("data-members"))
	assert.False(t, s.Mina.Get(s.Path+"/invitation").Has("[data-qr]"), "a spent link is not handed out")

	link = replace("days", "1")
	s.Env.Clock.Add(24*time.Hour - time.Second)
	late := s.Member("late")
	late.Get(link).OK()
	s.Env.Clock.Add(time.Second)
	assert.Contains(t, late.Put(link).Is(404).Text("[role=alert]"), "no longer works")
}

func TestSomeoneRemovedNeedsANewLinkAndSomeoneBannedStaysOut(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	ana, leaver := s.Joiner("ana"), s.Joiner("leaver")
	s.Mina.Put(s.Path, "joining", "open").Location()
	for range 2 {
		s.Mina.Delete(s.Path + "/members/ben").Location()
		s.Mina.Put(s.Path + "/bans/ana").Location()
		leaver.Delete(s.Path + "/members/leaver").Location()
	}
	assert.Equal(t, []notification.Kind{notification.ClubWord}, s.Told(s.Ben.Viewer))

	s.Ben.Put(s.Link).Is(404)
	assert.True(t, s.Ben.Post(s.Path+"/members").Follow().Has("[data-asked]"), "an open club asks its organisers about him")
	ana.Post(s.Path + "/members").Is(422)
	leaver.Put(s.Link).Location()

	link := s.Mina.Post(s.Path + "/invitation").Follow().Mark("data-invitation")
	s.Ben.Put(link).Location()
	ana.Put(link).Is(404)
	s.Mina.Delete(s.Path + "/bans/ana").Location()
	ana.Put(link).Location()
	assert.Equal(t, "4", s.Mina.Get(s.Path).Mark("data-members"))
}

func TestABlockDoesNotPutAMemberOutOfTheOrganisersReach(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	s.Block(s.Ben.Viewer, s.Mina.Viewer)
	form := s.Mina.Get(s.Path + "/bans").Form("#username")
	form.Fill("username", "nobody").Send().Is(422)
	form.Fill("username", "@Ben").Send().Location()
	s.Ben.Get(s.Path).Is(404)
}

func TestARequestWaitsForAnOrganiser(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	ana, leo := s.Member("ana"), s.Member("leo")
	s.Record(s.Mina.Viewer, s.Hers, s.Today(s.Mina.Viewer), "A pear")
	assert.Empty(t, ana.Get("/search?q=sketchers").Marks("data-club"))
	s.Mina.Put(s.Path, "joining", "request", "notice", "The door code is 1234").Location()
	assert.Len(t, s.Visitor().Get("/search?q=sketchers").Marks("data-club"), 1)

	for _, person := range []*webtest.Client{ana, leo} {
		page := person.Post(s.Path + "/members").Follow()
		assert.NotRegexp(t, "1234|days? together|mina", page.Text("main"))
		person.Get(s.Path + "/feed").Is(404)
	}
	assert.Contains(t, s.Mina.Get("/notifications").Text("main"), "leo and others ask to join")
	s.Ben.Put(s.Path + "/requests/ana").Is(404)
	for range 2 {
		s.Mina.Put(s.Path + "/requests/ana").Location()
	}
	s.Mina.Delete(s.Path + "/requests/ana").Is(422)
	leo.Delete(s.Path + "/requests/leo").Location()
	s.Mina.Put(s.Path + "/requests/leo").Is(422)

	assert.Len(t, s.Shared(ana), 1)
	assert.Contains(t, ana.Get("/notifications").Text("main"), "You’re in")
	assert.NotContains(t, s.Mina.Get("/notifications").Text("main"), "to join")
}

func TestALinkSignsPeopleUpOnlyIfAnAdminLetsIt(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t, func(c *config.Config) { c.Signup = "invite" })
	link := s.Mina.Post(s.Path+"/invitation", "places", "1").Follow().Mark("data-invitation")
	token, newcomer := strings.TrimPrefix(link, "/join/"), s.Visitor()

	assert.NotContains(t, newcomer.Get(link).OK().Body, "Sketchers")
	newcomer.Post("/signup", "username", "ana", "password", webtest.Password, "invitation", token).Is(403)

	admin := s.NewAdmin()
	admin.Get("/admin/clubs").Form(`[action$="/bringing"] button`).Send().Location()
	form := newcomer.Get(newcomer.Get(link).Attr(`main a[href^="/signup"]`, "href")).Form("#password").Fill("username", "ana", "password", webtest.Password)
	assert.Equal(t, s.Path, newcomer.Get(form.Send().Location()).Location())
	assert.Equal(t, "3", newcomer.Get(s.Path).Mark("data-members"))

	s.Visitor().Post("/signup", "username", "leo", "password", webtest.Password, "invitation", token).Is(403)
	assert.Equal(t, []string{"bring"}, admin.Get("/admin/log").Marks("data-logged"))

	admin.Delete("/admin" + s.Path + "/bringing").Location()
	assert.False(t, s.Mina.Get(s.Path+"/invitation").Has("[data-let-bring]"))
	own := admin.Post("/clubs", "name", "Mine").Location() + "/invitation"
	assert.False(t, admin.Get(own).Form("[data-let-bring]").Send().Follow().Has("[data-let-bring]"), "an admin allows it beside the link")
}

func TestAClubAlwaysHasAnOrganiserAndAnEmptyOneGoes(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	ana, leo := s.Joiner("ana"), s.Joiner("leo")
	s.Mina.Upload(s.Path, []webtest.File{{Field: "avatar", Name: "a.jpg", Data: picturetest.JPEG(t, 9, 9)}}, "_method", "PUT").Location()
	organisers := func() []string { return leo.Get(s.Path + "/members").Marks("data-organiser") }
	s.Mina.Delete(s.Path + "/organisers/mina").Is(422)

	require.NoError(t, s.Erase.Delete(t.Context(), s.Mina.Viewer, ""))
	assert.Equal(t, []string{"ben"}, organisers())
	require.NoError(t, s.Photos.Erase(t.Context(), s.Mina.ID))
	for range 2 {
		require.NoError(t, s.Jobs.Run(t.Context(), "photo-sweep"))
		s.Env.Clock.Add(photo.UnusedWait)
	}
	ana, leo = s.As(ana.Viewer), s.As(leo.Viewer)
	leo.Get(s.Path + "/picture").OK()

	require.NoError(t, s.Admin.SetSuspended(t.Context(), s.NewAdmin().Viewer, s.Ben.ID, true))
	assert.Equal(t, []string{"ana"}, organisers())
	ana.Delete(s.Path + "/members/ana").Location()
	assert.Equal(t, []string{"leo"}, organisers())

	leo.Delete(s.Path + "/members/ben").Location()
	leo.Delete(s.Path + "/members/leo").Location()
	assert.Zero(t, s.Env.Count(t, `SELECT count(*) FROM clubs`))
}

func TestTheLimitsOnMembersAndClubsSayWhatTheyAre(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	s.Crowd(s.Mina.Viewer, club.MaxMembers-2)
	s.Env.Exec(t, `INSERT INTO club_members (club_id, account_id, joined_at) SELECT $1, follower_id, now() FROM follows`, s.ID)
	assert.Contains(t, s.Member("ana").Put(s.Link).Is(422).Text("[role=alert]"), "2000 members")
	assert.Len(t, s.Ben.Get(s.Path).Marks("data-row"), 30)

	for n := range club.MaxPerPerson - 1 {
		s.Club(s.Ben.Viewer, fmt.Sprint("Club ", n))
	}
	assert.Contains(t, s.Ben.Post("/clubs", "name", "One more").Is(422).Text("[role=alert]"), "100 clubs")
}

func TestTwoOrganisersEditsAreMerged(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	s.Mina.Put(s.Path + "/organisers/ben").Location()
	hers, his, late := s.Mina.Get(s.Path+"/edit").Form("#name"), s.Ben.Get(s.Path+"/edit").Form("#name"), s.Ben.Get(s.Path+"/edit").Form("#name")
	hers.Fill("notice", "Sunday at ten").Send().Location()
	page := his.Fill("name", "Urban Sketchers").Send().Follow()
	assert.Equal(t, "Urban Sketchers", page.Text("h1"))
	assert.Contains(t, page.Text("[data-notice]"), "Sunday at ten")
	assert.Contains(t, late.Fill("notice", "Saturday").Send().Is(409).Text("[data-theirs]"), "Sunday at ten")
}

func TestAnAdminClosesAReportedClubAndCanOpenItAgain(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	record, admin := ui.RecordPath(s.Record(s.Mina.Viewer, s.Hers, s.Today(s.Mina.Viewer), "A pear")), s.NewAdmin()
	s.Ben.Get(s.Path+"/report").Form("#detail").Fill("reason", "spam").Send().Location()
	s.Ben.Get(s.Path).OK()
	admin.Get(record).Is(404)

	admin.Get("/admin/reports").Form(`[value=hidden]`).Send().Location()
	for _, path := range []string{s.Path, s.Link, record} {
		s.Ben.Get(path).Is(404)
	}
	assert.Equal(t, "true", s.Ben.Get("/clubs").Mark("data-closed"))
	assert.Contains(t, s.Mina.Get("/notifications").Text("main"), "A moderator closed")
	assert.Contains(t, s.Ben.Get("/settings/reports").Text("main"), "closed it")
	assert.Contains(t, s.Ben.Get(s.Path).Text("main"), "has closed this club")
	assert.NotContains(t, s.Member("xena").Get(s.Path).Is(404).Text("main"), "closed")
	assert.NotContains(t, s.Mina.Get(record).Text("main"), "Only me", "as it returns to the club")
	s.Mina.Get(s.Day(s.Hers, 0)).Form("#note").Send().Location()
	meanwhile := s.Mina.Put(s.Day(s.Hers, 1)).Location()

	admin.Get("/admin/clubs").Form(`[action$="/closure"] button`).Send().Location()
	s.Ben.Get(record).OK()
	s.Ben.Get(meanwhile).Is(404)
	assert.Equal(t, []string{"open", "close"}, admin.Get("/admin/log").Marks("data-logged"))
}

func TestAClubIsNotOpenedToAllOnceItsMembersHaveSharedRecords(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	record := s.Ben.Put(s.Day(s.His, 0)).Location()
	s.Mina.Put(s.Path, "joining", "request").Location()

	assert.Contains(t, s.Mina.Put(s.Path, "joining", "open").Is(422).Text("main"), "can’t be opened to all")

	stranger := s.Member("xena")
	stranger.Post(s.Path + "/members").Location()
	stranger.Get(record).Is(404)
}

func TestNobodyJoinsWhomNoOrganiserWouldSee(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	eve := s.Member("eve")
	s.Block(s.Mina.Viewer, eve.Viewer)
	for _, joining := range []string{"open", "request"} {
		s.Mina.Put(s.Path, "joining", joining).Location()
		eve.Post(s.Path + "/members").Is(422)
	}
	eve.Put(s.Link).Is(404)
	assert.False(t, eve.Get(s.Path).Has(`[action$="/members"]`))

	s.Mina.Put(s.Path + "/organisers/ben").Location()
	eve.Put(s.Link).Location()
	assert.Equal(t, "1", s.Mina.Get(s.Path+"/members").Mark("data-out-of-sight"))
	assert.False(t, eve.Get(s.Path+"/members").Has("[data-out-of-sight]"))
}

func TestRequestsEndWhenAClubIsNoLongerListed(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	s.Mina.Put(s.Path, "joining", "request").Location()
	s.Member("pat").Post(s.Path + "/members").Location()
	s.Mina.Put(s.Path, "joining", "invitation").Location()
	s.Mina.Put(s.Path + "/requests/pat").Is(422)
}
