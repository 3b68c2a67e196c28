package account_test

import (
	"cmp"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

const password = "비밀번호 is long"

// filled gives a form good values for the fields that it leaves empty.
func filled(form account.SignUp) account.SignUp {
	form.Username, form.Password = cmp.Or(form.Username, "mina"), cmp.Or(form.Password, password)
	form.Timezone, form.Language = cmp.Or(form.Timezone, "Asia/Seoul"), cmp.Or(form.Language, "ko")
	return form
}

func signUp(t *testing.T, site *apptest.Site, username string) int64 {
	t.Helper()
	id, err := site.Accounts.SignUp(t.Context(), filled(account.SignUp{Username: username}))
	require.NoError(t, err)
	return id
}

func TestSignUpKeepsTheSpellingZoneAndLanguage(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	id := signUp(t, site, " Mina ")
	viewer, err := site.Accounts.Viewer(t.Context(), id)
	require.NoError(t, err)
	require.Equal(t, account.Viewer{
		ID: id, Username: "Mina", Name: "Mina", Timezone: "Asia/Seoul", WeekStart: time.Monday, Language: "ko", Theme: "system", Admin: true,
	}, viewer)
}

func TestSignUpRefusesABadFieldByName(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	for _, c := range []struct {
		form           account.SignUp
		field, message string
	}{
		{account.SignUp{Username: "민"}, "username", "error.too_short"},
		{account.SignUp{Username: strings.Repeat("a", account.MaxUsername+1)}, "username", "error.too_long"},
		{account.SignUp{Username: "mi na"}, "username", "account.bad_username"},
		{account.SignUp{Username: ".."}, "username", "account.bad_username"},
		{account.SignUp{Username: "min\u0430"}, "username", "account.bad_username"},  // a Cyrillic a
		{account.SignUp{Username: "mina\u3164"}, "username", "account.bad_username"}, // an invisible Korean letter
		{account.SignUp{Username: "mina\x00\xff"}, "username", "account.bad_username"},
		{account.SignUp{Password: "일곱글자비밀번"}, "password", "error.too_short"},
		{account.SignUp{Password: strings.Repeat("a", account.MaxPassword+1)}, "password", "error.too_long"},
		{account.SignUp{Email: "mina"}, "email", "account.bad_email"},
		{account.SignUp{Email: "Mina <mina@example.com>"}, "email", "account.bad_email"},
		{account.SignUp{Timezone: "Mars/Olympus"}, "timezone", "account.bad_timezone"},
		{account.SignUp{Language: "xx"}, "language", "error.not_a_choice"},
	} {
		_, err := site.Accounts.SignUp(t.Context(), filled(c.form))
		testenv.RequireRefused(t, err, c.field, c.message)
	}
	require.Zero(t, site.Env.Count(t, `SELECT count(*) FROM accounts`))
}

func TestEverySpellingOfAUsernameIsOneAccount(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	for username, spelling := range map[string]string{"Mina": " ｍｉＮＡ", "기타왕": norm.NFD.String("기타왕")} {
		id := signUp(t, site, username)
		_, err := site.Accounts.SignUp(t.Context(), filled(account.SignUp{Username: spelling}))
		testenv.RequireRefused(t, err, "username", "account.username_taken")

		opened, err := site.Accounts.Authenticate(t.Context(), spelling, norm.NFD.String(password))
		require.NoError(t, err)
		require.Equal(t, id, opened)
	}
}

func TestSignUpsThatArriveTogetherMakeOneAdminAndNoTwins(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	var refused atomic.Int32
	testenv.Together(t, 4, func(i int) error {
		_, err := site.Accounts.SignUp(t.Context(), filled(account.SignUp{Username: fmt.Sprint("person", i%3)}))
		if fault.Is(err, fault.Invalid) {
			refused.Add(1)
			return nil
		}
		return err
	})
	require.EqualValues(t, 1, refused.Load())
	require.Equal(t, 1, site.Env.Count(t, `SELECT count(*) FROM accounts WHERE admin`))
}

func TestOnePasswordIsStoredAsADifferentArgon2idHashEachTime(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	signUp(t, site, "mina")
	signUp(t, site, "ben")
	require.Equal(t, 2, site.Env.Count(t,
		`SELECT count(DISTINCT password_hash) FROM accounts WHERE password_hash LIKE '$argon2id$v=19$%'`))
}

func TestAViewerNeedsNoSQLWhenWarm(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.PersonIn("mina", "Asia/Seoul", 4)
	require.Equal(t, testenv.Work{RoundTrips: 1}, site.Env.Watch(func() {
		viewer, err := site.Accounts.Viewer(t.Context(), mina.ID)
		require.NoError(t, err)
		require.Equal(t, mina, viewer)
	}))
	site.Env.RequireKeysAsListed(t)
}

func TestOnlyAnActiveAccountIsAViewer(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	site.SetStatus(mina, "suspended")
	site.Env.EmptyRedis(t)
	for _, id := range []int64{mina.ID, 0, 99} {
		_, err := site.Accounts.Viewer(t.Context(), id)
		require.ErrorIs(t, err, fault.ErrNotFound)
	}
}
