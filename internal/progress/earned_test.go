package progress_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/archive"
	formats "pastime/internal/archive/history"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/progress"
	"pastime/internal/record"
	"pastime/internal/settings"
)

// earned is what no change of settings may lower.
type earned struct {
	stickers, bestDays, bestWeeks, bestMonths int
	cards                                     []int
}

// keeper is someone with one hobby, who changes their mind a lot.
type keeper struct {
	*rand.Rand
	t     *testing.T
	site  *apptest.Site
	id    int64
	hobby int64
}

func (k keeper) viewer() account.Viewer {
	viewer, err := k.site.Accounts.Viewer(k.t.Context(), k.id)
	require.NoError(k.t, err)
	return viewer
}

func (k keeper) figures() (e earned, streak progress.Streak) {
	ctx, viewer := k.t.Context(), k.viewer()
	hobbies, err := k.site.Hobbies.Of(ctx, viewer, k.id)
	require.NoError(k.t, err)
	o, err := k.site.Progress.Overview(ctx, viewer, viewer, hobbies[0], progress.Focus{})
	require.NoError(k.t, err)
	for before := 0; ; before = e.cards[len(e.cards)-1] {
		cards, err := k.site.Progress.Cards(ctx, viewer, before, o.Total())
		require.NoError(k.t, err)
		for _, card := range cards {
			e.cards = append(e.cards, card.Days)
		}
		if len(cards) == 0 {
			return earned{o.Stickers, o.Best.In(day.Day), o.Best.In(day.Week), o.Best.In(day.Month), e.cards}, o.Streak
		}
	}
}

func (k keeper) live(days int) {
	for range days {
		if k.site.Env.Clock.Add(time.Duration(12+k.IntN(20)) * time.Hour); k.IntN(6) > 0 {
			viewer := k.viewer()
			_, _ = k.site.Records.Save(k.t.Context(), viewer, k.hobby, k.site.Today(viewer), record.Change{}) // It may be archived.
		}
	}
}

func (k keeper) changeSomething() string {
	viewer := k.viewer()
	near := k.site.Today(viewer) + day.Date(k.IntN(16)-12)
	edits := []hobby.Edit{
		{Change: hobby.Change{GoalDays: new(k.IntN(9))}},
		{Change: hobby.Change{Rhythm: &hobby.Rhythm{PerWeek: min(hobby.Daily, 1+k.IntN(9))}}},
		{Change: hobby.Change{Rhythm: &[]hobby.Rhythm{{Weekdays: hobby.Weekdays(1 + k.IntN(127))}, {PerMonth: 1 + k.IntN(20)}}[k.IntN(2)]}},
		{Pause: &day.Range{First: near, Last: near + day.Date(k.IntN(9))}},
		{Unpause: &near}, {Resume: true}, {Archived: new(k.IntN(4) == 0)},
	}
	calendars := []account.Settings{
		{WeekStart: new(k.IntN(7))}, {DayStart: new(k.IntN(24))},
		{Timezone: &[]string{"UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Seoul"}[k.IntN(4)]},
	}
	i := k.IntN(len(edits) + len(calendars))
	if i < len(edits) {
		require.NoError(k.t, k.site.Hobbies.Update(k.t.Context(), viewer, k.hobby, edits[i]))
	} else {
		_, err := k.site.Settings.Save(k.t.Context(), viewer, settings.Change{Settings: calendars[i-len(edits)]})
		require.NoError(k.t, err)
	}
	return fmt.Sprint("change ", i)
}

func (k keeper) movedTo(site *apptest.Site, username string) keeper {
	var zipped bytes.Buffer
	require.NoError(k.t, k.site.Archive.Export(k.t.Context(), k.viewer(), &zipped))
	source, err := archive.Read(archive.File{Data: bytes.NewReader(zipped.Bytes()), Size: int64(zipped.Len())}, formats.Answers{})
	require.NoError(k.t, err)
	site.Env.Clock.Set(k.site.Now())
	newcomer := site.Person(username)
	_, err = site.Archive.Import(k.t.Context(), newcomer, source, func(archive.Progress) {})
	require.NoError(k.t, err)
	return keeper{t: k.t, site: site, id: newcomer.ID}
}

func TestNoChangeOfSettingsLowersWhatWasEarnedAndAnArchiveCarriesIt(t *testing.T) {
	t.Parallel()
	site, elsewhere := apptest.New(t), apptest.New(t)
	cards := 0
	for seed := range uint64(10) {
		name := fmt.Sprint("seed", seed)
		person := site.Person(name)
		k := keeper{rand.New(rand.NewPCG(seed, 16)), t, site, person.ID, site.Hobby(person, "Guitar", hobby.Private)}
		var last earned
		for step := range 50 {
			k.live(k.IntN(2) * k.IntN(6))
			before, _ := k.figures()
			where := fmt.Sprint(name, ", step ", step, ", ", k.changeSomething())
			after, _ := k.figures()

			require.Equal(t, before.stickers, after.stickers, where)
			require.Equal(t, before.cards, after.cards, where)
			require.Subset(t, after.cards, last.cards, where)
			require.GreaterOrEqual(t, after.bestDays, max(before.bestDays, last.bestDays), where)
			require.GreaterOrEqual(t, after.bestWeeks, max(before.bestWeeks, last.bestWeeks), where)
			require.GreaterOrEqual(t, after.bestMonths, max(before.bestMonths, last.bestMonths), where)
			last = after
		}
		site.Env.Clock.Add(48 * time.Hour) // An import leaves out a record that a move west has put in tomorrow.
		here, streakHere := k.figures()
		there, streakThere := k.movedTo(elsewhere, name).figures()
		cards += len(here.cards)
		require.Equal(t, here, there, name)
		require.Equal(t, streakHere, streakThere, name)
	}
	require.Greater(t, cards, 20)
}

func TestAPageOfManyHobbiesHasTheLatestFewCardsOfEach(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	for _, name := range []string{"A", "B", "C", "D", "E", "F", "G", "H", "Without cards"} {
		site.Hobby(mina, name, hobby.Public)
	}
	site.Env.Exec(t, `UPDATE hobbies SET goal_days = 5`)
	site.Env.Exec(t, `
		INSERT INTO records (hobby_id, account_id, day, sticker, minutes, amount, activity, audience, created_at)
		SELECT id, account_id, date '2020-01-01' + n, 'calm', n, 2 * n, 'Week ' || (n + 4) / 5, 'public', now()
		FROM hobbies, generate_series(1, 32) n WHERE name <> 'Without cards'`)
	hobbies, err := site.Hobbies.Of(t.Context(), mina, mina.ID)
	require.NoError(t, err)
	totals, err := site.Progress.Totals(t.Context(), mina, hobbies)
	require.NoError(t, err)

	cards, err := site.Progress.Cards(t.Context(), mina, 0, totals...)

	require.NoError(t, err)
	require.Len(t, cards, 24)
	for i, c := range cards {
		days := 30 - i/8*5
		sum := days * (days + 1) / 2
		require.Equal(t, []any{days, day.New(2020, 1, 1) + day.Date(days), sum, 2 * sum, fmt.Sprint("Week ", days/5)}, []any{c.Days, c.Earned, c.Minutes, int(c.Amount), c.Favourite})
	}
}
