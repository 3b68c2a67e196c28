package webtest

import (
	"fmt"
	"net/http"
	"path"
	"strings"

	"github.com/stretchr/testify/require"

	"pastime/internal/account"
	"pastime/internal/platform/day"
	"pastime/internal/platform/picture/picturetest"
	"pastime/views/ui"
)

// Tour is a small site on which every page has something to show, with the longest names that are allowed.
type Tour struct {
	Admin  *Client
	site   *Site
	places *strings.Replacer
	extra  []string
}

// Tour fills an empty site.
func (s *Site) Tour() Tour {
	s.tb.Helper()
	long := func(n int) string { return strings.Repeat("W", n) }
	admin, other := s.Member("mina"), s.Member(long(30))
	require.NoError(s.tb, s.Accounts.SetAdmin(s.tb.Context(), admin.ID, true))
	s.Befriend(admin.Viewer, other.Viewer)
	s.Block(admin.Viewer, s.Person("blocked"))
	picture := []File{{Field: "photos", Name: "a.jpg", Data: picturetest.JPEG(s.tb, 64, 48)}}

	var hobby, records [2]string
	for i, who := range []*Client{admin, other} {
		who.Post("/settings", "name", long(50), "bio", long(500)).Location()
		hobby[i] = who.Post("/hobbies", "name", long(60), "purpose", long(200), "audience", "public", "goal_days", "5", "minutes", "30",
			"unit", long(20), "weekly_amount", "999999.999").Location()
		for ago := range day.Date(5) {
			records[i] = who.Upload(hobby[i]+"/days/"+(s.Today(who.Viewer)-ago).String(), picture[:ago/4],
				"_method", "PUT", "note", "기타를 연습했다 "+long(400), "activity", long(120), "amount", "999999.999").Location()
		}
	}
	mine, theirs := s.Comment(admin.Viewer, idOf(records[1]), 0, long(300)), s.Comment(other.Viewer, idOf(records[0]), 0, long(300))
	s.Comment(other.Viewer, idOf(records[1]), mine, "Thank you")
	other.Put(records[0] + "/reaction").Location()
	admin.Put(records[1] + "/reaction").Location()
	admin.Put(records[1] + "/bookmark").Location()
	admin.Post(hobby[0] + "/suggestions").Location()
	admin.Post(hobby[0]+"/pauses", "first", "2026-03-20", "last", "2026-03-22").Location()
	admin.Put(hobby[0] + "/timer").Location()
	resting := admin.Post("/hobbies", "name", long(59), "weekdays", "sun").Location()
	admin.Put(resting+"/days/"+s.Today(admin.Viewer).YearAgo().String(), "note", long(400)).Location()
	admin.Post("/searches", "q", long(100)).Location()
	s.Member("reporter").Post(records[1]+"/report", "reason", "spam", "detail", long(200)).Location()
	admin.Post("/people/"+s.Person("reported").Username+"/report", "reason", "spam", "detail", long(200)).Location()
	clubs := s.tourClubs(admin, other, hobby, long)
	_, err := s.Mailer.SetEmail(s.tb.Context(), admin.Viewer, long(60)+"@example.com", "")
	require.NoError(s.tb, err)
	admin.AddPasskey()
	admin.Put("/settings/passkeys/1", "name", long(60)).Location()
	admin.Subscribe() // The site is not allowed to call it.
	require.NoError(s.tb, s.Accounts.AddLogin(s.tb.Context(), admin.Viewer, account.Login{Issuer: "https://" + long(60) + ".example", Subject: "1", Name: long(60)}))
	calendar := s.tourConnections(admin, hobby[0], long)
	s.Settle()

	imported := s.Import(admin.Viewer, long(90), "date,hobby\n2021-01-02,"+long(57))
	sheet := "Date," + long(58) + ",Notes\n2021-01-02,x," + long(90) + "\n2024-01-02,5 km,"
	upload := admin.Upload("/settings/import", []File{{Field: "file", Name: long(90), Data: []byte(sheet)}}).Location()
	reset, err := s.Accounts.ResetPath(s.tb.Context(), other.ID)
	require.NoError(s.tb, err)
	email, err := s.Accounts.Email(s.tb.Context(), admin.Viewer)
	require.NoError(s.tb, err)
	return Tour{Admin: admin, site: s,
		places: strings.NewReplacer(
			"/clubs/:id", clubs.own, "/challenges/:id", clubs.running, "/join/:token", clubs.link, "/calendar/:secret", calendar, ":record", path.Base(records[1]), ":hobby", path.Base(hobby[0]),
			"/hobbies/:id", hobby[0], "/records/:id", records[1], "/comments/:id/report", fmt.Sprint("/comments/", theirs, "/report"),
			"/comments/:id", fmt.Sprint("/comments/", mine), "/settings/import/:id", upload, "/reset/:token", reset,
			"/unsubscribe/:token", ui.UnsubscribePath(email.Unsubscribe),
			"/admin/ranking/:id", "/admin/ranking/"+path.Base(records[1]), "/admin/records/:id", "/admin"+records[1]+"?comment=1", "/admin/people/:username", "/admin/people/blocked",
			"/admin/accounts/:id", fmt.Sprint("/admin/accounts/", other.ID),
			":period", ui.MonthValue(s.Today(admin.Viewer)), ":username", other.Username, ":days", "5", ":day", (s.Today(admin.Viewer) - 4).String(), ":id", "1", ":idea", "1", ":activity", "1", ":language", "en", ":key", "none"),
		extra: []string{
			records[0], hobby[1], hobby[0] + "/summary?page=1", "/people/mina", "/people/reported", "/feed?sort=viewed", "/feed?sort=following",
			ui.Query("/search", "q", "기타"), "/search?q=www", "/search?q=www&scope=people", "/search?q=nothing",
			"/search?q=www&scope=mine", hobby[0] + "/stats?by=month", hobby[1] + "/diary?photos=1", resting + "/edit", resting + "/timer", "/review/2020",
			clubs.listed, clubs.over, "/people/mina/followers", "/people/fan", hobby[0] + "/days/" + s.Today(admin.Viewer).String(),
			records[0] + "?undo=on", records[0] + "/share", upload + "?mark=x%3Ddone", fmt.Sprint("/settings/import/", imported),
			ui.ReviewPath(day.YearOf(s.Today(admin.Viewer))),
		},
	}
}

// tourConnections returns the path of the admin's calendar feed.
func (s *Site) tourConnections(admin *Client, hobby string, long func(int) string) string {
	s.tb.Helper()
	admin.Put("/admin", "name", long(40), "about", long(400), "rules", long(400)).Location()
	admin.Post("/settings/tokens", "name", long(60)).OK()
	webhook := admin.Post("/settings/webhooks", "url", "http://127.0.0.1/"+long(200)).Location() // The site is not allowed to call it.
	admin.Put(hobby + "/days/2020-01-01").Location()
	admin.Post(webhook + "/tests").Location()
	return admin.Put("/settings/calendar").Follow().Mark("data-calendar")
}

// touredClubs is the addresses of the admin's own club with its two challenges, and of a listed one that they are not in.
type touredClubs struct{ own, running, over, listed, link string }

func (s *Site) tourClubs(admin, other *Client, hobbies [2]string, long func(int) string) (c touredClubs) {
	s.tb.Helper()
	today, fan := s.Today(admin.Viewer), s.Member("fan")
	c.own = admin.Post("/clubs", "name", long(60), "description", long(300), "joining", "request").Location()
	admin.Upload(c.own, []File{{Field: "avatar", Name: "a.jpg", Data: picturetest.JPEG(s.tb, 64, 48)}}, "_method", "PUT", "notice", long(300)).Location()
	other.Put(admin.Get(c.own).Mark("data-invitation")).Location()
	for i, who := range []*Client{admin, other} {
		who.Post(c.own+"/hobbies", "hobby", path.Base(hobbies[i])).Location()
		for _, ago := range []day.Date{1, 4} {
			who.Put(hobbies[i]+"/days/"+(today-ago).String(), "clubs", path.Base(c.own)).Location()
		}
	}
	c.running = admin.Post(c.own+"/challenges", "name", long(60), "first", (today - 1).String(), "last", (today + 9).String(),
		"measure", "amount", "unit", long(19), "goal", "1000000", "prompts", long(200)+"\n"+long(200)).Location()
	c.over = admin.Post(c.own+"/challenges", "name", long(59), "first", (today - 9).String(), "last", (today - 2).String(), "goal", "2").Location()
	fan.Post(c.own + "/members").Location()
	s.Follow(fan.Viewer, admin.Viewer)
	s.Record(fan.Viewer, s.Hobby(fan.Viewer, long(60), "public"), today, "")
	admin.Post(c.own+"/bans", "username", "reporter").Location()
	c.listed = other.Post("/clubs", "name", long(59), "description", long(300), "joining", "open").Location()
	c.link = other.Get(c.listed).Mark("data-invitation")
	fan.Post(c.listed+"/report", "reason", "spam").Location()
	return c
}

func idOf(address string) (id int64) {
	_, _ = fmt.Sscan(path.Base(address), &id) // The site wrote it.
	return id
}

// Path fills in a route's parameters.
func (t Tour) Path(route string) string { return t.places.Replace(route) }

// Pages returns the address of every whole page that a client can open, by trying every route.
func (t Tour) Pages(c *Client) (pages []string) {
	t.site.tb.Helper()
	candidates := t.extra
	for _, route := range t.site.Web().Routes {
		if route.Get != nil && route.Path != "/events" {
			candidates = append(candidates, t.Path(route.Path))
		}
	}
	for _, address := range candidates {
		if answer := c.Get(address); answer.Status == http.StatusOK && strings.HasPrefix(answer.Body, "<!doctype") {
			pages = append(pages, address)
		}
	}
	return pages
}
