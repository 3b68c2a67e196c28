package backup_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/backup"
	"pastime/internal/demo"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/testenv"
	"pastime/web/webtest"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func write(t *testing.T, site *apptest.Site) (string, backup.Manifest) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "backup")
	m, err := backup.New(site.DB, site.Files, site.Now).Write(t.Context(), path)
	require.NoError(t, err)
	return path, m
}

func restore(t *testing.T, site *apptest.Site, path string) error {
	t.Helper()
	_, err := backup.New(site.DB, site.Files, site.Now).Restore(t.Context(), path)
	return err
}

func texts(t *testing.T, site *apptest.Site, sql string) []string {
	t.Helper()
	values, err := postgres.Values[string](t.Context(), site.DB, sql+" ORDER BY 1")
	require.NoError(t, err)
	return values
}

const rules = `SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
	UNION ALL SELECT tgname || tgenabled::text FROM pg_trigger WHERE NOT tgisinternal`

func TestEveryRowAndPhotoComesBackUnderANewID(t *testing.T) {
	t.Parallel()
	old, fresh := apptest.New(t), apptest.New(t)
	_, err := demo.Seed(t.Context(), old.DB, demo.Options{Accounts: 8, PasswordHash: "x", Now: old.Now()})
	require.NoError(t, err)
	old.Settle()
	mina := old.Person("mina")
	old.Record(mina, old.Hobby(mina, "등산", hobby.Public), old.Today(mina), "a\\N\n\\.\n🌱")
	imported := old.Import(mina, "chess.csv", "Date,Chess\n2020-01-01,yes\n")
	phone := webtest.Serve(t, old).As(mina)
	phone.Subscribe()
	phone.AddPasskey()
	pushKey := phone.Get("/settings/push/key").OK().Body
	_, key := old.Photo(mina, old.Hobby(mina, "Sketching", hobby.Public), old.Today(mina))

	path, m := write(t, old)
	require.NoError(t, restore(t, fresh, path))

	require.EqualValues(t, 10, m.Rows("accounts"))
	for _, table := range m.Tables {
		if sql := "SELECT t::text FROM " + table.Name + " t"; !slices.Contains([]string{"site", "devices", "push_subscriptions"}, table.Name) {
			assert.Equal(t, texts(t, old, sql), texts(t, fresh, sql), table.Name)
		}
	}
	assert.Equal(t, texts(t, old, rules), texts(t, fresh, rules))
	assert.NotContains(t, []string{old.Redis.SiteID(), fresh.Redis.SiteID()}, texts(t, fresh, "SELECT id FROM site")[0])
	assert.Zero(t, fresh.Env.Count(t, "SELECT (SELECT count(*) FROM devices) + (SELECT count(*) FROM push_subscriptions)"))
	assert.Equal(t, []string{pushKey}, texts(t, fresh, "SELECT public_key FROM push_keys"))
	assert.Greater(t, fresh.Person("newcomer").ID, mina.ID)
	assert.Equal(t, contents(t, old.PhotoPath(key)), contents(t, fresh.PhotoPath(key)))
	require.NoError(t, fresh.Archive.Undo(t.Context(), mina, imported))
	assert.Zero(t, fresh.Env.Count(t, "SELECT count(*) FROM hobbies WHERE account_id = $1 AND name = 'Chess'", mina.ID))

	assert.ErrorIs(t, restore(t, fresh, path), backup.ErrNotEmpty)
}

func TestABackupTakenDuringWritesIsOfOneMoment(t *testing.T) {
	t.Parallel()
	old, fresh := apptest.New(t), apptest.New(t)
	for _, site := range []*apptest.Site{old, fresh} {
		site.Env.Exec(t, `CREATE TABLE a_first (n int); CREATE TABLE z_last (n int)`)
	}
	old.Person("mina")
	const both = `WITH a AS (INSERT INTO a_first VALUES (1)) INSERT INTO z_last VALUES (1)`
	old.Env.Exec(t, both)
	running, stop := context.WithCancel(t.Context())
	var writer errgroup.Group
	writer.Go(func() (err error) {
		for running.Err() == nil && err == nil {
			err = postgres.Exec(t.Context(), old.DB, both)
		}
		return err
	})
	path, _ := write(t, old)
	stop()
	require.NoError(t, writer.Wait())

	require.NoError(t, restore(t, fresh, path))
	require.Positive(t, fresh.Env.Count(t, "SELECT count(*) FROM a_first"))
	assert.Equal(t, fresh.Env.Count(t, "SELECT count(*) FROM a_first"), fresh.Env.Count(t, "SELECT count(*) FROM z_last"))
	assert.ErrorContains(t, restore(t, apptest.New(t), path), "other tables")
}

func TestADamagedFileChangesNothing(t *testing.T) {
	t.Parallel()
	old, fresh := apptest.New(t), apptest.New(t)
	old.Person("mina")
	path, _ := write(t, old)
	whole, err := os.ReadFile(path)
	require.NoError(t, err)

	damaged := [][]byte{nil, []byte("hello"), whole[:len(whole)/2], whole[:len(whole)-1], append(slices.Clone(whole), 0)}
	for at := len(whole) - 1; at >= 0; at -= 37 {
		flipped := slices.Clone(whole)
		flipped[at] ^= 1
		damaged = append(damaged, flipped)
	}
	for _, data := range damaged {
		require.NoError(t, os.WriteFile(path, data, 0o600))
		require.ErrorIs(t, restore(t, fresh, path), backup.ErrDamaged)
	}
	assert.Equal(t, []string{fresh.Redis.SiteID()}, texts(t, fresh, "SELECT id FROM site"))
}

func TestAnOlderBackupIsMigratedWithoutASuperuser(t *testing.T) {
	t.Parallel()
	fresh := apptest.New(t)
	name := fresh.DB.Config().ConnConfig.Database
	fresh.Env.Exec(t, fmt.Sprintf(`CREATE ROLE %[1]s LOGIN; ALTER DATABASE %[1]s OWNER TO %[1]s;
		DROP SCHEMA public CASCADE; CREATE SCHEMA public AUTHORIZATION %[1]s`, name))
	owner, err := postgres.Open(t.Context(), fresh.Env.DatabaseURL+"&user="+name)
	require.NoError(t, err)
	defer owner.Close()
	require.NoError(t, postgres.Migrate(t.Context(), owner))
	_, err = backup.New(owner, fresh.Files, fresh.Now).Restore(t.Context(), released)
	require.NoError(t, err)

	assert.Equal(t, []string{name}, texts(t, fresh, "SELECT tableowner::text FROM pg_tables WHERE tablename = 'accounts'"))
	assert.Equal(t, []string{"demo", "demo"}, texts(t, fresh, "SELECT username FROM accounts a JOIN pictures p ON p.account_id = a.id"))
	assert.Empty(t, texts(t, fresh, "SELECT nspname::text FROM pg_namespace WHERE nspname LIKE 'pastime%'"))
	assert.EqualValues(t, 2, fresh.Person("jun").ID)
}

func TestANewerBackupIsRefused(t *testing.T) {
	t.Parallel()
	newer := newHome(t).Site
	newer.Env.Exec(t, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
	path, _ := write(t, newer)
	assert.ErrorIs(t, restore(t, apptest.New(t), path), backup.ErrNewer)
}

func TestARestoreAndASweepTakeTurns(t *testing.T) {
	t.Parallel()
	path, _ := write(t, newHome(t).Site)
	fresh := apptest.New(t)
	var restoring errgroup.Group

	require.NoError(t, postgres.WithLock(t.Context(), fresh.DB, photo.FilesLock, func() error {
		restoring.Go(func() error { return restore(t, fresh, path) })
		fresh.Env.AwaitBlocked(t, 1)
		return nil
	}))

	require.NoError(t, restoring.Wait())
}
