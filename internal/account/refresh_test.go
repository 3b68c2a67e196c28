package account_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/session"
	"pastime/internal/platform/testenv"
)

const week = 7 * 24 * time.Hour

// device is a signed-in browser.
type device struct {
	*apptest.Site
	t     *testing.T
	owner account.Viewer
	who   session.Identity
	first string // its first refresh token
}

func newDevice(t *testing.T) device {
	t.Helper()
	site := apptest.New(t)
	return device{Site: site, t: t, owner: site.Person("mina")}.another()
}

// another signs the same person in on another device.
func (d device) another() device {
	d.t.Helper()
	who, token, err := d.Accounts.SignIn(d.t.Context(), d.owner.ID, "", session.UsualLifetime)
	require.NoError(d.t, err)
	d.who, d.first = who, token.Value
	return d
}

func (d device) requireWorks(token string) string {
	d.t.Helper()
	who, successor, err := d.Accounts.Refresh(d.t.Context(), token)
	require.NoError(d.t, err)
	require.Equal(d.t, d.who, who)
	return successor.Value
}

func (d device) requireRefused(token string) {
	d.t.Helper()
	who, successor, err := d.Accounts.Refresh(d.t.Context(), token)
	require.ErrorIs(d.t, err, fault.ErrSignedOut)
	require.Zero(d.t, who)
	require.Empty(d.t, successor)
}

func (d device) rows() int { return d.Env.Count(d.t, `SELECT count(*) FROM devices`) }

func TestEachRefreshGivesANewTokenAndAnotherWeek(t *testing.T) {
	t.Parallel()
	d := newDevice(t)
	tokens := []string{d.first}
	for i := range 20 {
		d.Env.Clock.Add(week - time.Second)
		next := d.requireWorks(tokens[i])
		require.NotContains(t, tokens, next)
		tokens = append(tokens, next)
	}
	d.Env.RequireKeysAsListed(t)
	d.Env.Clock.Add(week)
	d.requireRefused(tokens[20])
}

func TestAPersonStaysSignedInWhenTheResponseWithTheNewTokenIsLost(t *testing.T) {
	t.Parallel()
	d := newDevice(t)
	lost := d.requireWorks(d.first)
	d.Env.Clock.Add(24 * time.Hour)
	require.Equal(t, lost, d.requireWorks(d.first))
	d.requireWorks(lost)
}

func TestSixRefreshesThatLeaveTogetherAllGetOneSuccessor(t *testing.T) {
	t.Parallel()
	d := newDevice(t)
	successors := make([]string, 6)
	testenv.Together(t, len(successors), func(i int) error {
		_, successor, err := d.Accounts.Refresh(t.Context(), d.first)
		successors[i] = successor.Value
		return err
	})
	require.Len(t, slices.Compact(successors), 1)
	d.Env.Clock.Add(time.Hour)
	require.NotEmpty(t, d.requireWorks(successors[0]))
}

func TestAnOldTokenWorksUntilThirtySecondsAfterItsSuccessorIsFirstUsed(t *testing.T) {
	t.Parallel()
	d := newDevice(t)
	second := d.requireWorks(d.first)
	d.Env.Clock.Add(time.Hour)
	third := d.requireWorks(second)

	d.Env.Clock.Add(30 * time.Second)
	d.requireWorks(second) // Neither a second use nor a further rotation moves the deadline.
	d.requireWorks(third)
	require.Empty(t, d.requireWorks(d.first), "a late response must not replace the browser's newer token")

	d.Env.Clock.Add(time.Millisecond)
	d.requireRefused(d.first)
}

func TestAReplayEndsThatDeviceAndNoOther(t *testing.T) {
	t.Parallel()
	d := newDevice(t)
	other := d.another()
	latest := d.requireWorks(d.requireWorks(d.first))
	d.Env.Clock.Add(time.Minute)

	d.requireRefused(d.first)
	d.requireRefused(latest)
	other.requireWorks(other.first)
	require.Equal(t, 1, d.rows())
}

func TestATokenThatWasNeverIssuedSignsNobodyOut(t *testing.T) {
	t.Parallel()
	d := newDevice(t)
	other := d.another()
	for _, token := range []string{"", ".", "1", "1.a.b", d.first + "x", d.first[:len(d.first)-1], "2" + d.first[1:]} {
		d.requireRefused(token)
	}
	d.requireWorks(d.first)
	other.requireWorks(other.first)
}

func TestOldRedisDataCannotReviveASignedOutDevice(t *testing.T) {
	t.Parallel()
	d := newDevice(t)
	restore := d.Env.SnapshotRedis(t)
	for range 2 {
		require.NoError(t, d.Accounts.SignOut(t.Context(), d.who))
	}
	d.requireRefused(d.first)
	restore()
	d.requireRefused(d.first)
}

func TestASuspendedAccountLosesItsDeviceAtTheNextRefresh(t *testing.T) {
	t.Parallel()
	d := newDevice(t)
	d.SetStatus(d.owner, "suspended")
	d.requireRefused(d.first)
	d.SetStatus(d.owner, "active")
	d.requireRefused(d.first)
}

func TestSigningInClearsAwayOnlyExpiredDevices(t *testing.T) {
	t.Parallel()
	kept := newDevice(t)
	kept.another()
	kept.Env.Clock.Add(week - time.Hour)
	token := kept.requireWorks(kept.first)
	kept.Env.Clock.Add(time.Hour)

	kept.another()
	require.Equal(t, 2, kept.rows())
	kept.requireWorks(token)
}
