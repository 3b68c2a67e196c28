package account_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/session"
	"pastime/internal/platform/testenv"
)

func TestARefusedSignInTellsOnlyTheOwnerWhy(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := account.Viewer{ID: signUp(t, site, "mina")}
	site.Person("no_password")
	for _, c := range []struct{ status, username, password, field, message string }{
		{"active", "mina", "not the password", "password", "account.wrong_password"},
		{"active", "nobody\x00\xff", password, "password", "account.wrong_password"},
		{"active", "no_password", "", "password", "account.wrong_password"},
		{"deleting", "mina", password, "password", "account.wrong_password"},
		{"suspended", "mina", "not the password", "password", "account.wrong_password"},
		{"suspended", "mina", password, "username", "account.suspended"},
	} {
		site.SetStatus(mina, c.status)
		id, err := site.Accounts.Authenticate(t.Context(), c.username, c.password)
		testenv.RequireRefused(t, err, c.field, c.message)
		require.Zero(t, id)
	}
}

func TestADeviceIsNamedAfterItsBrowserAndSystem(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	for userAgent, want := range map[string]string{
		"Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1": "Safari · iPhone",
		"Mozilla/5.0 (Linux; Android 15) SamsungBrowser/27.0 Chrome/125.0 Safari/537.36":   "Samsung Internet · Android",
		"Mozilla/5.0 (Windows NT 10.0) Chrome/130.0 Safari/537.36 Edg/130.0":               "Edge · Windows",
		"unknown\x00\xff": "",
	} {
		who, _, err := site.Accounts.SignIn(t.Context(), mina.ID, userAgent, session.UsualLifetime)
		require.NoError(t, err)
		label, err := postgres.Value[string](t.Context(), site.DB, `SELECT label FROM devices WHERE id = $1`, who.Device)
		require.NoError(t, err)
		require.Equal(t, want, label)
	}
}
