package erase_test

import (
	"encoding/hex"
	"fmt"
	"path"
	"regexp"
	"slices"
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

// All that the leaver types holds this word, and the ids of their account, hobbies and records are like no others.
const (
	word     = "zebrafinch"
	leaverID = 777_000_111
	password = "a long password"
)

var (
	traceInRows  = regexp.MustCompile(fmt.Sprint(`(?i)`, word, `|\b`, leaverID/1000, `\d{3}\b|`, hex.EncodeToString([]byte(word))))
	traceInRedis = regexp.MustCompile(fmt.Sprint(`(?i)`, word, `|\b`, leaverID, `\b`)) // Others' copies name a record until they expire.
)

// live has the leaver use every feature beside someone else, who reports one of their records.
func live(t *testing.T, site *webtest.Site, other *webtest.Client) (leaver *webtest.Client, theirs, others string) {
	t.Helper()
	site.Env.Exec(t, fmt.Sprint("ALTER TABLE accounts ALTER id RESTART WITH ", leaverID))
	leaver = site.Visitor()
	leaver.Post("/signup", "username", word, "password", password, "email", word+"@example.com").Location()
	picture, today := picturetest.JPEG(t, 9, 9), site.Today(other.Viewer)
	others = ui.RecordPath(site.Record(other.Viewer, site.Hobby(other.Viewer, "Chess", hobby.Public), today, "Endgames"))
	site.Env.Exec(t, fmt.Sprintf("ALTER TABLE hobbies ALTER id RESTART WITH %d; ALTER TABLE records ALTER id RESTART WITH %[1]d", leaverID+1))
	own := leaver.Post("/hobbies", "name", word, "purpose", word, "audience", "public", "goal_days", "2", "unit", word).ID()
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
		leaver.Post("/settings", "bio", word, "week_start", "3", "timezone", "Pacific/Kiritimati"),
		leaver.Put(ui.HobbyPath(own), "goal_days", "9", "per_week", "3"), leaver.Put(ui.TimerPath(own)),
		leaver.Post(ui.HobbyPath(own)+"/pauses", "first", "2026-04-01", "last", "2026-04-02"),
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
	for _, page := range []string{"/", "/feed", others, "/people/other", "/notifications", ui.HobbyPath(own) + "/summary"} {
		leaver.Get(page).OK()
	}
	for _, path := range []string{"/feed", others, "/people/other", "/people/" + word, "/notifications"} {
		other.Get(path).OK()
	}
	fillTheRest(t, site, leaver, own, theirs)
	return leaver, theirs, others
}

// fillTheRest gives the leaver the rows that take an admin, a mail server, a model or a night.
func fillTheRest(t *testing.T, site *webtest.Site, leaver *webtest.Client, hobbyID int64, record string) {
	t.Helper()
	site.Env.Exec(t, `ALTER TABLE accounts ALTER id RESTART WITH 100`)
	admin := site.NewAdmin()
	admin.Post(fmt.Sprint("/admin/accounts/", leaverID, "/resets")).OK()
	leaver.Put("/people/admin/block").Location()
	site.Env.Exec(t, fmt.Sprintf(`
		INSERT INTO email_confirmations VALUES ('', %[1]d, '%[4]s', now());
		INSERT INTO notification_mutes VALUES (%[1]d, 'follow');
		INSERT INTO coach_note_consents VALUES (%[1]d, now());
		INSERT INTO coach_account_calls VALUES (%[1]d, now(), 1);
		INSERT INTO declined_ideas (hobby_id, activity) VALUES (%[2]d, '%[4]s');
		INSERT INTO moments VALUES (%[2]d, 1) ON CONFLICT DO NOTHING;
		INSERT INTO ranking_exclusions VALUES (%[3]s);
		INSERT INTO record_views VALUES (%[3]s, 'all', now(), 1);
		UPDATE club_invitations SET token = '%[4]s' WHERE club_id = 1`, leaverID, hobbyID, path.Base(record), word))
	leaver.Put(ui.DayPath(hobbyID, site.Today(admin.Viewer)-8)).Location() // It waits in its club's outbox.
}

// joinClubs leaves the leaver alone in one club, a member of another, asking to join a third and banned from a fourth.
func joinClubs(t *testing.T, site *webtest.Site, leaver, other *webtest.Client, hobbyID int64) {
	t.Helper()
	today := site.Today(other.Viewer)
	own := leaver.Post("/clubs", "name", word, "description", word).Location()
	leaver.Post(own+"/challenges", "name", word, "first", today.String(), "last", today.String()).Location()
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

// impersonal is the tables that hold nothing of any one person.
var impersonal = strings.Fields(`goose_db_version site job_runs push_keys invitations coach_site_calls
	site_views saved_batches closed_days popular_keywords denied_keywords ranking_window ranking_audits ranking_checks`)

// bareIDs is the tables that keep a deleted record's id and nothing else of it, so that the ranking and searches catch up.
var bareIDs = strings.Fields(`ranking_scores ranking_outbox ranking_nights search_changes`)

func tables(t *testing.T, site *webtest.Site) []string {
	t.Helper()
	names, err := postgres.Values[string](t.Context(), site.DB, `SELECT tablename::text FROM pg_tables
		WHERE schemaname = 'public' AND tablename NOT LIKE 'river%' AND tablename <> 'keyword_counts' AND tablename <> ALL($1)`, bareIDs)
	require.NoError(t, err)
	return names
}

// traces names the tables, Redis families and files that still know of the leaver.
// A finished job keeps the bare id for a day, and a dead session for its last minutes.
// A keyword's count says nothing of who searched.
func traces(t *testing.T, site *webtest.Site) map[string]bool {
	t.Helper()
	ctx, found := t.Context(), map[string]bool{}
	for _, table := range tables(t, site) {
		rows, err := postgres.Values[string](ctx, site.DB, `SELECT t::text FROM `+table+` t`)
		require.NoError(t, err)
		if traceInRows.MatchString(fmt.Sprint(rows)) {
			found[table] = true
		}
	}
	for _, key := range site.Env.Keys(t) {
		r := site.Redis.State
		content := fmt.Sprint(key, " ", r.Get(ctx, key).Val(), r.HGetAll(ctx, key).Val(), r.ZRange(ctx, key, 0, -1).Val())
		if family := site.Redis.FamilyOf(key); traceInRedis.MatchString(content) && family != rediskey.Session && family != rediskey.Keywords {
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
	before := traces(t, site)
	assert.ElementsMatch(t, impersonal, slices.DeleteFunc(tables(t, site), func(table string) bool { return before[table] }),
		"the leaver must have a row in each table that holds anything of a person")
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
