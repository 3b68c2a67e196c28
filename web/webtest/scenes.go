package webtest

import (
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/hobby"
	"pastime/internal/platform/config"
	"pastime/internal/platform/day"
	"pastime/views/ui"
)

// Password is that of everyone who SignUp makes.
const Password = "a long password"

// How long a test waits for a job, and how often it looks. The wait only ends a stuck test.
const (
	Timeout = 30 * time.Second
	Tick    = 20 * time.Millisecond
)

// WithRateLimits is a change for New.
func WithRateLimits(c *config.Config) { c.RateLimits = "on" }

// SignUp makes an account through its form, and returns the browser that did.
func (s *Site) SignUp(username string) *Client {
	s.tb.Helper()
	browser := s.Visitor()
	browser.Post("/signup", "username", username, "password", Password).Location()
	return browser
}

// NewAdmin makes an admin, and returns a browser that is signed in as them.
func (s *Site) NewAdmin() *Client {
	s.tb.Helper()
	admin := s.Member("admin")
	require.NoError(s.tb, s.Accounts.SetAdmin(s.tb.Context(), admin.ID, true))
	return admin
}

// Share gives someone a public hobby with a record of today.
func (s *Site) Share(author *Client, note string) (hobbyID, recordID int64) {
	s.tb.Helper()
	hobbyID = s.Hobby(author.Viewer, "Guitar", hobby.Public)
	return hobbyID, s.Record(author.Viewer, hobbyID, s.Today(author.Viewer), note)
}

// Practise records the days that lie so many days back.
func (s *Site) Practise(who *Client, hobbyID int64, ago ...day.Date) (ids []int64) {
	s.tb.Helper()
	for _, back := range ago {
		ids = append(ids, s.Record(who.Viewer, hobbyID, s.Today(who.Viewer)-back, "Scales"))
	}
	return ids
}

// Listen opens the browser's event stream, until the test ends.
func (c *Client) Listen() io.Reader {
	tb := c.site.tb
	tb.Helper()
	response := c.Open(http.MethodGet, "/events", "", nil)
	tb.Cleanup(func() { _ = response.Body.Close() })
	require.Equal(tb, "text/event-stream", response.Header.Get("Content-Type"))
	return response.Body
}

// Talk is Mina's public record, and Ben, who reads it.
type Talk struct {
	*Site
	Mina, Ben *Client
	RecordID  int64
	Path      string
}

// NewTalk returns a new site with that scene.
func NewTalk(tb testing.TB) Talk {
	tb.Helper()
	s := Talk{Site: New(tb)}
	s.Mina, s.Ben = s.Member("mina"), s.Member("ben")
	_, s.RecordID = s.Share(s.Mina, "First clean F chord")
	s.Path = ui.RecordPath(s.RecordID)
	return s
}

// Guitar is Mina's hobby, and her browser. Today is a Wednesday.
type Guitar struct {
	Site *Site
	*Client
	Path  string
	Today day.Date
}

// NewGuitar returns a new site on which she has started it, with any more fields in its form.
func NewGuitar(tb testing.TB, fields ...string) Guitar {
	tb.Helper()
	site := New(tb)
	mina := site.Member("mina")
	return Guitar{site, mina, mina.Post("/hobbies", append(fields, "name", "Guitar")...).Location(), site.Today(mina.Viewer)}
}

// Day returns the address of the day that lies so many days back.
func (g Guitar) Day(ago day.Date) string { return g.Path + "/days/" + (g.Today - ago).String() }

// Practise records each day from so many days ago to so many.
func (g Guitar) Practise(from, to day.Date) {
	for ago := from; ago >= to; ago-- {
		g.Put(g.Day(ago)).Location()
	}
}

// Page returns the hobby's page.
func (g Guitar) Page() *Response { return g.Get(g.Path).OK() }

// Streak returns the streak that its page shows.
func (g Guitar) Streak() string { return g.Page().Mark("data-streak") }

// Cards returns the hobby cards that its page shows.
func (g Guitar) Cards() []string { return g.Page().Marks("data-hobby-card") }

// Later returns the scene after the clock has moved on, in a browser that is still signed in.
func (g Guitar) Later(d time.Duration) Guitar {
	g.Site.Env.Clock.Add(d)
	return Guitar{g.Site, g.Site.As(g.Viewer), g.Path, g.Site.Today(g.Viewer)}
}

// RecordEach gives a hobby a private record of 20 minutes and 1.5 of its unit on each of some days, without the cost of saving each.
func (s *Site) RecordEach(owner *Client, hobbyID int64, days day.Range) {
	s.tb.Helper()
	s.Env.Exec(s.tb, `
		INSERT INTO records (hobby_id, account_id, day, note, activity, sticker, minutes, amount, audience, created_at)
		SELECT $1, $2, d, 'Slow, and then a little faster.', 'Scales', 'happy', 20, 1500, 'private', d
		FROM generate_series($3::date, $4::date, '1 day') d`, hobbyID, owner.ID, days.First, days.Last)
}
