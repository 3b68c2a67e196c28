package backup_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app"
	"pastime/cmd/site/app/apptest"
	"pastime/internal/backup"
	"pastime/internal/hobby"
	"pastime/internal/platform/config"
	"pastime/internal/platform/ngram"
	"pastime/internal/platform/postgres"
	"pastime/internal/search"
)

// The release with schema 11 wrote this backup of demo data: an account with an address and an avatar, and a record with a photo.
const released = "testdata/format1.zip"

var schema11 = postgres.Version{Site: 11, Queue: 8}

func emptyAt11(t *testing.T, changes ...func(*config.Config)) *apptest.Site {
	t.Helper()
	site := apptest.New(t, changes...)
	site.Env.Exec(t, `DROP SCHEMA public CASCADE; CREATE SCHEMA public`)
	require.NoError(t, postgres.MigrateTo(t.Context(), site.DB, schema11))
	site.Config.DatabaseURL, site.Config.RedisURL = site.Env.DatabaseURL, site.Env.RedisURL
	return site
}

func releasedSite(t *testing.T, changes ...func(*config.Config)) home {
	t.Helper()
	site := emptyAt11(t, changes...)
	_, err := site.Backups.Load(t.Context(), released)
	require.NoError(t, err)
	return home{Site: site}
}

func (h home) open(t *testing.T, purpose app.Purpose) error {
	t.Helper()
	return app.With(t.Context(), h.Config, h.Log, purpose, func(*app.App) error { return nil })
}

func (h home) schema(t *testing.T) postgres.Version {
	t.Helper()
	version, err := postgres.SchemaVersion(t.Context(), h.DB)
	require.NoError(t, err)
	return version
}

func TestAnUpgradeFirstSavesWhatTheReleaseBeforeCanRestore(t *testing.T) {
	t.Parallel()
	h := releasedSite(t, keeping(2))

	for range 2 {
		require.NoError(t, h.open(t, app.ToServe))
	}

	assert.Equal(t, postgres.Latest(), h.schema(t))
	files := h.find(t, "*.zip")
	require.Len(t, files, 1)
	m, err := emptyAt11(t).Backups.Load(t.Context(), files[0])
	require.NoError(t, err)
	assert.Equal(t, []int{1, 11, 4}, []int{m.Format, int(m.Schema.Site), m.Photos})

	h.Env.Clock.Set(time.Now()) // The upgrade ran on the real clock.
	h.nights(t, 1)
	assert.FileExists(t, files[0])
	h.nights(t, 1)
	assert.NoFileExists(t, files[0], "it goes as a nightly one would")
}

func TestNothingIsMigratedWithoutABackupButLostPhotosDoNotStopIt(t *testing.T) {
	t.Parallel()
	h := releasedSite(t)
	require.NoError(t, os.WriteFile(h.Config.BackupDir, nil, 0o600))
	require.ErrorContains(t, h.open(t, app.ToServe), "PASTIME_BACKUP_DIR")
	assert.Equal(t, schema11, h.schema(t))

	require.NoError(t, os.Remove(h.Config.BackupDir))
	require.NoError(t, os.RemoveAll(filepath.Join(h.Config.DataDir, "photos")))
	require.NoError(t, h.open(t, app.ToServe))
	assert.Len(t, h.find(t, "*.incomplete.zip"), 1)
}

func TestCommandsThatReadMigrateNothing(t *testing.T) {
	t.Parallel()
	h := releasedSite(t)

	require.ErrorContains(t, h.open(t, app.ToRead), "does not migrate")
	require.NoError(t, app.With(t.Context(), h.Config, h.Log, app.ToExamine, func(a *app.App) error {
		for _, check := range a.Doctor().Checks(t.Context()) {
			assert.False(t, check.Failed(), check)
		}
		return nil
	}))
	require.NoError(t, app.WithBackups(t.Context(), h.Config, h.Log, func(backups *backup.Service) error {
		m, err := backups.Write(t.Context(), filepath.Join(t.TempDir(), "old.zip"))
		assert.Equal(t, schema11, m.Schema)
		return err
	}))
	assert.Equal(t, schema11, h.schema(t))
	assert.NoDirExists(t, h.Config.BackupDir)

	h.Env.Exec(t, `DROP SCHEMA public CASCADE; CREATE SCHEMA public`)
	require.ErrorContains(t, h.open(t, app.ToChange), "holds no site")
	require.NoError(t, h.open(t, app.ToExamine))
	assert.Zero(t, h.Env.Count(t, `SELECT count(*) FROM pg_tables WHERE schemaname = 'public'`))
}

func TestAReleasedBackupComesBackWhole(t *testing.T) {
	t.Parallel()
	site, path := apptest.New(t), filepath.Join(t.TempDir(), "pastime.zip")
	require.NoError(t, os.WriteFile(path, contents(t, released), 0o600))
	require.NoError(t, restore(t, site, path))
	require.NoError(t, site.Jobs.RunIfDue(t.Context(), "photo-sweep"))

	assert.Equal(t, []string{"demo@example.com Demo data 🌱"}, texts(t, site, `SELECT email || ' ' || note FROM accounts, records`))
	demo, err := site.Accounts.Viewer(t.Context(), 1)
	require.NoError(t, err)
	usage, err := site.Quota.Usage(t.Context(), demo)
	require.NoError(t, err)
	assert.Greater(t, usage.Pictures, int64(2000), "the sweep has measured the photos from before the quota")
	m, err := site.Backups.Write(t.Context(), path)
	require.NoError(t, err, "the site's cron job goes on")
	assert.Equal(t, 4, m.Photos)
}

func TestAnUpgradeMendsNamesThatShowAsNothing(t *testing.T) {
	t.Parallel()
	h := releasedSite(t)
	h.Env.Exec(t, `
		UPDATE accounts SET name = E'\u3164';
		DELETE FROM hobbies WHERE id <> (SELECT hobby_id FROM records);
		UPDATE hobbies SET name = E'\u202Eabc', name_key = 'turned';
		INSERT INTO hobbies OVERRIDING SYSTEM VALUE
		SELECT copy.* FROM hobbies h, unnest(ARRAY['abc', E'\u200B', '기타']) WITH ORDINALITY AS more (name, n),
			jsonb_populate_record(h, jsonb_build_object('id', 100 + n, 'name', more.name, 'name_key', n)) copy`)

	require.NoError(t, h.open(t, app.ToServe))

	assert.ElementsMatch(t, []string{"abc?", "abc", "?", "기타"}, texts(t, h.Site, `SELECT name FROM hobbies`))
	assert.Equal(t, []string{"demo"}, texts(t, h.Site, `SELECT name FROM accounts`))
}

func TestAnUpgradeIndexesStoredTextAgain(t *testing.T) {
	t.Parallel()
	h := releasedSite(t)
	h.Env.Exec(t, `
		UPDATE accounts SET name = 'Łukasz';
		UPDATE hobbies SET name = 'Bơi', name_key = 'boi' WHERE id = (SELECT hobby_id FROM records);
		UPDATE records SET note = 'I’m in Łódź';
		UPDATE record_words SET words = 'i’m in łodz boi';
		INSERT INTO denied_keywords VALUES ('smør'), ('smor'), (E'\u200B');
		INSERT INTO keyword_counts VALUES ('2026-03-01', 'smør', 5, 5), ('2026-03-01', 'smor', 3, 3)`)

	require.NoError(t, h.open(t, app.ToServe))

	demo, err := h.Accounts.Viewer(t.Context(), 1)
	require.NoError(t, err)
	found, err := h.Search.Records(t.Context(), demo, search.Query{Text: "i'm lodz", Scope: search.Mine})
	require.NoError(t, err)
	assert.Len(t, found.Cards, 1)
	assert.Equal(t, 1, h.Env.Count(t, `SELECT count(*) FROM record_words WHERE grams @> $1`, ngram.Query("i'm lodz")))
	assert.Equal(t, 1, h.Env.Count(t, `SELECT count(*) FROM account_words WHERE words LIKE '%lukasz' AND grams @> $1`, ngram.NameQuery("lukasz")))
	assert.Equal(t, []string{"smor 5"}, texts(t, h.Site, `SELECT d.keyword || ' ' || people FROM denied_keywords d, keyword_counts`))
	h.Hobby(demo, "Boi", hobby.Private)
}
