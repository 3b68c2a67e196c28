package erase_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/day"
	"pastime/internal/platform/picture/picturetest"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/testenv"
	"pastime/views/ui"
	"pastime/web/webtest"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// All that the leaver types holds this word, and their id is one that nothing else has.
const (
	word     = "zebrafinch"
	leaverID = 777_000_111
	password = "a long password"
)

var trace = regexp.MustCompile(fmt.Sprint(`(?i)`, word, `|\b`, leaverID, `\b`))

// live has the leaver use every feature beside someone else, who reports one of their records.
func live(t *testing.T, site *webtest.Site, other *webtest.Client) (leaver *webtest.Client, theirs, others string) {
	t.Helper()
	site.Env.Exec(t, fmt.Sprint("ALTER TABLE accounts ALTER id RESTART WITH ", leaverID))
	leaver = site.Visitor()
	leaver.Post("/signup", "username", word, "password", password, "email", word+"@example.com").Location()
	picture, today := picturetest.JPEG(t, 9, 9), site.Today(other.Viewer)
	others = ui.RecordPath(site.Record(other.Viewer, site.Hobby(other.Viewer, "Chess", hobby.Public), today, "Endgames"))
	own := leaver.Post("/hobbies", "name", word, "purpose", word, "audience", "public").ID()
	other.Put("/people/" + word + "/follow").Location()
	for ago := range day.Date(5) {
		theirs = leaver.Upload(ui.DayPath(own, today-ago), []webtest.File{{Field: "photos", Name: "a", Data: picture}},
			"_method", "PUT", "note", word, "activity", word, "alt", word).Location()
	}
	joinClubs(t, site, leaver, other, own)
	leaving, err := site.Accounts.Viewer(t.Context(), leaverID)
	require.NoError(t, err)
	site.Import(leaving, word, "date,hobby,amount,unit\n2020-01-02,"+word+",1,"+word)
	leaver.Subscribe()
	leaver.Post("/settings/tokens", "name", word).OK()
	leaver.Post("/settings/proof", "password", password).Location()
	require.NoError(t, site.Accounts.AddLogin(t.Context(), account.Viewer{ID: leaverID}, account.Login{Issuer: "https://a.example", Subject: word}))
	site.Env.Exec(t, `INSERT INTO push_turns VALUES ($1, 'follow 1', now())`, leaverID)
	for _, answer := range []*webtest.Response{
		leaver.Put("/settings/push", "quiet_from", "22"), leaver.Post("/settings/passkeys", "passkey", site.NewPasskey().Answer(leaver, "add")),
		leaver.Post("/settings", "bio", word),
		leaver.Upload("/settings/avatar", []webtest.File{{Field: "avatar", Name: "a", Data: picture}}),
		leaver.Upload("/settings/import", []webtest.File{{Field: "file", Name: word, Data: []byte("date,hobby\n2020-01-01," + word)}}),
		leaver.Post(ui.HobbyPath(own) + "/suggestions"), leaver.Put(ui.HobbyPath(own)+"/reminder", "hour", "8"),
		leaver.Put("/people/other/follow"), leaver.Put(others + "/reaction"), leaver.Put(others + "/bookmark"),
		leaver.Post(others+"/comments", "body", word), leaver.Post("/searches", "q", word),
		leaver.Put("/settings/calendar"), leaver.Post("/settings/webhooks", "url", "http://127.0.0.1/"+word),
		leaver.Post("/settings/webhooks/1/tests"), site.Visitor().Post("/reset", "username", word),
		other.Put(theirs + "/reaction"), other.Post(theirs+"/report", "reason", "spam"),
	} {
		answer.Location()
	}
	for _, path := range []string{"/", "/feed", others, "/people/other", "/notifications", ui.HobbyPath(own) + "/summary"} {
		leaver.Get(path).OK()
	}
	for _, path := range []string{"/feed", others, "/people/other", "/people/" + word, "/notifications"} {
		other.Get(path).OK()
	}
	return leaver, theirs, others
}

// joinClubs leaves the leaver alone in one club, a member of another, asking to join a third and banned from a fourth.
func joinClubs(t *testing.T, site *webtest.Site, leaver, other *webtest.Client, hobbyID int64) {
	t.Helper()
	today := site.Today(other.Viewer)
	leaver.Post("/clubs", "name", word, "description", word).Location()
	var theirs [3]string
	for i, joining := range []string{"open", "request", "invitation"} {
		theirs[i] = other.Post("/clubs", "name", joining, "joining", joining).Location()
		other.Post(theirs[i]+"/challenges", "name", "Daily", "first", (today - 9).String(), "last", today.String()).Location()
	}
	for _, answer := range []*webtest.Response{
		leaver.Post(theirs[0] + "/members"), leaver.Post(theirs[1] + "/members"), other.Put(theirs[2] + "/bans/" + word),
		leaver.Post(theirs[0]+"/hobbies", "hobby", fmt.Sprint(hobbyID)), leaver.Put(ui.DayPath(hobbyID, today-6)),
		other.Delete(theirs[0] + leaver.Put(ui.DayPath(hobbyID, today-7)).Location()),
	} {
		answer.Location()
	}
}

// traces names the tables, Redis families and files that still know of the leaver.
// A finished job keeps the bare id for a day, and a dead session for its last minutes.
// A keyword's count says nothing of who searched.
func traces(t *testing.T, site *webtest.Site) map[string]bool {
	t.Helper()
	ctx, found := t.Context(), map[string]bool{}
	tables, err := postgres.Values[string](ctx, site.DB, `SELECT tablename::text FROM pg_tables WHERE schemaname = 'public' 
		AND tablename NOT IN ('river_job', 'keyword_counts')`)
	require.NoError(t, err)
	for _, table := range tables {
		rows, err := postgres.Values[string](ctx, site.DB, `SELECT t::text FROM `+table+` t`)
		require.NoError(t, err)
		if trace.MatchString(fmt.Sprint(rows)) {
			found[table] = true
		}
	}
	for _, key := range site.Env.Keys(t) {
		r := site.Redis.State
		content := fmt.Sprint(key, " ", r.Get(ctx, key).Val(), r.HGetAll(ctx, key).Val(), r.ZRange(ctx, key, 0, -1).Val())
		if family := site.Redis.FamilyOf(key); trace.MatchString(content) && family != rediskey.Session && family != rediskey.Keywords {
			found["redis "+family.Name] = true
		}
	}
	for file := range site.Files.List(ctx) {
		if strings.HasSuffix(file.Key, ".jpg") {
			found["files"] = true
		}
	}
	return found
}

func TestADeletedAccountIsHiddenAtOnceAndThenLeavesOnlyAReportsEvidence(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	other := site.Member("other")
	leaver, theirs, others := live(t, site, other)
	require.Greater(t, len(traces(t, site)), 25, "the search for traces must find them")
	leaver.Delete("/settings/account", "delete_password", "a guess").Is(422)

	leaver.Delete("/settings/account", "delete_password", password).Follow()

	assert.False(t, leaver.SignedIn())
	site.Visitor().Get(theirs).Is(404)
	for _, path := range []string{"/feed", "/search?q=zebra", others, "/people/other/followers", "/notifications"} {
		assert.NotContains(t, other.Get(path).OK().Body, word, path)
	}
	assert.Equal(t, "0", other.Get(others).Mark("data-reactions"))

	site.RunInBackground()
	require.Eventually(t, func() bool {
		return site.Env.Count(t, `SELECT count(*) FROM river_job WHERE kind = 'erase-account' AND state = 'completed'`) == 1
	}, time.Minute, 20*time.Millisecond)
	files := 0
	for file := range site.Files.List(t.Context()) {
		if strings.HasSuffix(file.Key, ".jpg") {
			files++
		}
	}
	assert.Equal(t, 2, files, "the reported photo's two sizes")
	assert.Equal(t, map[string]bool{"reports": true, "files": true}, traces(t, site))

	site.Env.Exec(t, `UPDATE reports SET settled_at = $1, outcome = 'dismissed'`, site.Now())
	site.Env.Clock.Add(91 * 24 * time.Hour)
	require.NoError(t, site.Jobs.Run(t.Context(), "photo-sweep"))
	require.True(t, traces(t, site)["files"], "the sweep leaves the evidence alone")
	require.NoError(t, site.Jobs.Run(t.Context(), "report-purge"))
	require.NoError(t, site.Jobs.Run(t.Context(), "photo-sweep"))
	site.Env.Clock.Add(photo.UnusedWait)
	require.NoError(t, site.Jobs.Run(t.Context(), "photo-sweep"))
	assert.Empty(t, traces(t, site))
}

func TestTheLastAdminLeavesOnlyAnEmptySite(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	admin, other := site.Person("admin"), site.Person("other")
	require.NoError(t, site.Accounts.SetAdmin(t.Context(), admin.ID, true))

	testenv.RequireRefused(t, site.Erase.Delete(t.Context(), admin, ""), "", "account.last_admin")

	require.NoError(t, site.Erase.Delete(t.Context(), other, ""))
	require.NoError(t, site.Erase.Delete(t.Context(), admin, ""))
}
