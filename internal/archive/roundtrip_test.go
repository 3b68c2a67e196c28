package archive_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/archive"
	"pastime/internal/hobby"
	"pastime/internal/notification"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/picture/picturetest"
	"pastime/internal/platform/postgres"
	"pastime/internal/reaction"
	"pastime/internal/record"
	"pastime/internal/settings"
)

// life uses an account at random, through the services.
type life struct {
	*rand.Rand
	t    *testing.T
	site *apptest.Site
	who  account.Viewer
}

func pick[T any](l life, choices []T) *T { return new(choices[l.IntN(len(choices))]) }

func (l life) words() *string {
	var text strings.Builder
	for range l.IntN(4) {
		text.WriteString(*pick(l, []string{"기타", "=1+1", `"`, `\`, "a,b", "\n", "🎸", "<b>", " ", "'", "\u2028x", "e\u0301"}))
	}
	return new(text.String())
}

func (l life) live() {
	ctx := l.t.Context()
	_, err := l.site.Settings.Save(ctx, l.who, settings.Change{Settings: account.Settings{
		Name: new("N" + *l.words()), Bio: l.words(), Timezone: pick(l, []string{"Pacific/Kiritimati", "America/New_York"}),
		DayStart: new(l.IntN(6)), WeekStart: new(l.IntN(7)), Language: pick(l, account.Languages), Theme: pick(l, account.Themes),
	}})
	require.NoError(l.t, err)
	avatar, err := l.site.Photos.StoreAvatar(ctx, l.who, bytes.NewReader(picturetest.JPEG(l.t, 30, 20)))
	require.NoError(l.t, err)
	l.site.SetAvatar(l.who, *pick(l, []string{"", avatar.Name}))
	require.NoError(l.t, l.site.Notifications.Want(ctx, l.who, notification.Switches[l.IntN(len(notification.Switches)):], ""))
	l.who, err = l.site.Accounts.Viewer(ctx, l.who.ID)
	require.NoError(l.t, err)

	for i := range 1 + l.IntN(4) {
		id, err := l.site.Hobbies.Create(ctx, l.who, hobby.Change{
			Name: new(fmt.Sprint(*l.words(), i)), Purpose: l.words(), Category: pick(l, hobby.Categories), Colour: pick(l, hobby.Colours),
			Unit: pick(l, []string{"", "km", "=쪽"}), WeeklyAmount: l.amount(),
			Character: pick(l, []hobby.Character{"", "cat"}), Level: pick(l, []hobby.Level{"", hobby.Experienced}),
			Minutes: new(l.IntN(90)), Rhythm: l.rhythm(), GoalDays: new(l.IntN(100)), Audience: pick(l, hobby.Audiences),
		})
		require.NoError(l.t, err)
		for range l.IntN(12) {
			require.NoError(l.t, l.step(id))
		}
		_, err = l.site.Reminders.Set(ctx, l.who, id, *pick(l, []*day.Time{nil, {}, {Hour: 21, Minute: 45}}), "")
		require.NoError(l.t, err)
		if l.IntN(3) == 0 {
			require.NoError(l.t, l.site.Hobbies.StartTimer(ctx, l.who, id))
		}
		require.NoError(l.t, l.site.Hobbies.Move(ctx, l.who, id, l.IntN(4)))
		require.NoError(l.t, l.site.Hobbies.Update(ctx, l.who, id, hobby.Edit{Archived: new(l.IntN(4) == 0)}))
	}
}

func (l life) rhythm() *hobby.Rhythm {
	return pick(l, []hobby.Rhythm{{PerWeek: 1 + l.IntN(7)}, {Weekdays: hobby.Weekdays(1 + l.IntN(126))}, {PerMonth: 1 + l.IntN(31)}})
}

func (l life) amount() *amount.Amount { return pick(l, []amount.Amount{0, 1, 5200, amount.Max - 1}) }

func (l life) step(id int64) error {
	l.site.Env.Clock.Add(time.Duration(l.Int64N(int64(30 * time.Hour))))
	ctx, d := l.t.Context(), l.site.Today(l.who)-day.Date(l.IntN(20))
	switch l.IntN(7) {
	case 0:
		return l.site.Hobbies.Update(ctx, l.who, id, hobby.Edit{Pause: &day.Range{First: d, Last: d + day.Date(l.IntN(30))}})
	case 1:
		return l.site.Hobbies.Update(ctx, l.who, id, hobby.Edit{Change: hobby.Change{Rhythm: l.rhythm()}})
	case 2:
		return l.site.Hobbies.AddActivity(ctx, l.who, id, "A"+*l.words())
	}
	change := record.Change{
		Amount: &record.TypedAmount{Text: l.amount().String()},
		Note:   l.words(), Activity: l.words(), Sticker: pick(l, record.Stickers), Minutes: new(l.IntN(200)), Audience: pick(l, hobby.Audiences),
	}
	for size := range l.IntN(3) {
		stored, err := l.site.Photos.Store(ctx, l.who, bytes.NewReader(picturetest.JPEG(l.t, 20+size, 12)))
		require.NoError(l.t, err)
		stored.Alt = *l.words()
		change.Photos.Add = append(change.Photos.Add, stored)
	}
	_, err := l.site.Records.Save(ctx, l.who, id, d, change)
	return err
}

// rows reads every column that an account owns, but for ids, without going through the export.
func rows(t *testing.T, site *apptest.Site, who account.Viewer) []string {
	t.Helper()
	all, err := postgres.Values[string](t.Context(), site.DB, `
		WITH h AS (SELECT *, row_number() OVER (ORDER BY position, id) AS place FROM hobbies WHERE account_id = $1)
		SELECT line::text FROM (
			SELECT to_jsonb(a) - '{id,created_at,avatar,unsubscribe_token}'::text[] || jsonb_build_object('avatar', avatar <> '') FROM accounts a WHERE id = $1
			UNION ALL SELECT to_jsonb(h) - '{id,account_id,position}'::text[] FROM h
			UNION ALL SELECT jsonb_build_array(place, since, per_week, weekdays, per_month) FROM h JOIN targets ON hobby_id = h.id
			UNION ALL SELECT jsonb_build_array(place, first_day, last_day) FROM h JOIN pauses ON hobby_id = h.id
			UNION ALL SELECT jsonb_build_array(place, hour, minute) FROM h JOIN reminders ON hobby_id = h.id
			UNION ALL SELECT jsonb_build_array(place, started_at, day) FROM h JOIN timers ON hobby_id = h.id
			UNION ALL SELECT jsonb_build_array(place, span, length) FROM h JOIN best_streaks ON hobby_id = h.id
			UNION ALL SELECT jsonb_build_array(place, 'moment', stickers) FROM h JOIN moments ON hobby_id = h.id
			UNION ALL SELECT jsonb_build_array(place, 'declined', activity) FROM h JOIN declined_ideas ON hobby_id = h.id
			UNION ALL SELECT to_jsonb(kind) FROM notification_mutes WHERE account_id = $1
			UNION ALL SELECT jsonb_build_array(place, a.name) FROM h JOIN activities a ON hobby_id = h.id
			UNION ALL SELECT jsonb_build_array(place, to_jsonb(r) - '{id,account_id,hobby_id}'::text[], w.words,
					ARRAY(SELECT to_jsonb(p) - '{id,record_id,name}'::text[] FROM photos p WHERE record_id = r.id ORDER BY id))
				FROM h JOIN records r ON hobby_id = h.id JOIN record_words w ON w.record_id = r.id
		) lines (line) ORDER BY 1`, who.ID)
	require.NoError(t, err)
	return all
}

func TestAnExportRestoresExactlyOnAnotherSite(t *testing.T) {
	t.Parallel()
	here, there := apptest.New(t), apptest.New(t)
	for seed := range uint64(12) {
		name := fmt.Sprint("seed", seed)
		before, after := here.Person(name), there.Person(name)
		life{rand.New(rand.NewPCG(seed, 8)), t, here, before}.live()
		here.Env.Exec(t, `
			WITH picked AS (SELECT id FROM hobbies WHERE account_id = $1 AND id % 2 = 0), shown AS (INSERT INTO moments SELECT id, 7 FROM picked)
			INSERT INTO declined_ideas (hobby_id, activity) SELECT id, unnest('{Tune up, 조율하기}'::text[]) FROM picked`, before.ID)
		there.Env.Clock.Set(here.Now())
		zipped := export(t, here, before)

		added := mustBring(t, there, after, zipped)

		require.Equal(t, rows(t, here, before), rows(t, there, after), name)
		assert.Equal(t, archive.Progress{Kept: added.Records}, mustBring(t, there, after, zipped), name)
		require.Equal(t, unpack(t, zipped), unpack(t, export(t, there, after)), name)
	}
}

func TestReactionsAndTheCoachsOptInAreExportedButStayBehind(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina, joon, newcomer := site.Person("mina"), site.Person("joon"), site.Person("newcomer")
	cheered := site.Record(joon, site.Hobby(joon, "Chess", hobby.Public), site.Today(joon), "")
	require.NoError(t, site.Reactions.Put(t.Context(), mina, cheered, new(reaction.Kind("fire"))))
	require.NoError(t, site.Coach.SetSendsNotes(t.Context(), mina, true))

	zipped := export(t, site, mina)
	mustBring(t, site, newcomer, zipped)

	source, err := read(zipped)
	require.NoError(t, err)
	assert.Equal(t, []archive.Reaction{{Record: cheered, Kind: "fire", CreatedAt: site.Now()}}, source.Reactions)
	assert.True(t, source.SendsNotes)
	assert.Equal(t, 1, site.Env.Count(t, `SELECT count(*) FROM reactions`))
	assert.Equal(t, 1, site.Env.Count(t, `SELECT count(*) FROM coach_note_consents`))
}
