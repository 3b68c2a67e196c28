package record_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/card"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/testenv"
	"pastime/internal/record"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// scene is a site on which Mina has a public hobby that usually takes 20 minutes.
type scene struct {
	*apptest.Site
	t      *testing.T
	mina   account.Viewer
	guitar int64
	today  day.Date
}

func newScene(t *testing.T) scene {
	t.Helper()
	s := scene{Site: apptest.New(t), t: t}
	s.mina = s.Person("mina")
	var err error
	s.guitar, err = s.Hobbies.Create(t.Context(), s.mina, hobby.Change{Name: new("Guitar"), Minutes: new(20), Audience: new(hobby.Public)})
	require.NoError(t, err)
	s.today = s.Today(s.mina)
	return s
}

// save returns the card as Mina then sees it.
func (s scene) save(d day.Date, change record.Change) card.Content {
	s.t.Helper()
	saved, err := s.Records.Save(s.t.Context(), s.mina, s.guitar, d, change)
	require.NoError(s.t, err)
	own, err := s.Records.On(s.t.Context(), s.mina, s.guitar, d)
	require.NoError(s.t, err)
	found, err := s.Cards.Get(s.t.Context(), s.mina, saved.ID)
	require.NoError(s.t, err)
	require.Equal(s.t, own.Record, found.Record)
	return *found.Content
}

func (s scene) rows() int { return s.Env.Count(s.t, `SELECT count(*) FROM records`) }

func TestCardsKeepTheirOrderAndNeitherShowNorCountHiddenRecords(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	var ids []int64
	for i, audience := range []hobby.Audience{hobby.Public, hobby.Private, hobby.Friends, hobby.Public} {
		ids = append(ids, s.save(s.today-day.Date(i), record.Change{Audience: &audience}).ID)
	}
	ben, joon := s.Person("ben"), s.Person("joon")
	s.Befriend(s.mina, joon)
	for name, c := range map[string]struct {
		viewer  account.Viewer
		status  string
		numbers [][2]int64 // each card's id and number
	}{
		"the author":       {s.mina, "active", [][2]int64{{4, 1}, {1, 4}, {2, 3}, {3, 2}}},
		"a friend":         {joon, "active", [][2]int64{{4, 1}, {1, 2}, {3, 0}}},
		"a stranger":       {ben, "active", [][2]int64{{4, 1}, {1, 2}}},
		"signed out":       {account.Viewer{}, "active", [][2]int64{{4, 1}, {1, 2}}},
		"author suspended": {ben, "suspended", nil},
	} {
		s.SetStatus(s.mina, c.status)
		cards, err := s.Cards.List(t.Context(), c.viewer, []int64{ids[3], 99, ids[0], ids[1], ids[2]})
		require.NoError(t, err)
		var numbers [][2]int64
		for _, card := range cards {
			numbers = append(numbers, [2]int64{card.ID, int64(card.Number)})
		}
		require.Equal(t, c.numbers, numbers, name)
	}
}

func TestSomeoneElsesRecordIsNotFound(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	public, private := s.save(s.today, record.Change{}), s.save(s.today-1, record.Change{Audience: new(hobby.Private)})
	for _, viewer := range []account.Viewer{s.Person("ben"), {}} {
		_, read := s.Cards.Get(t.Context(), viewer, private.ID)
		_, open := s.Records.On(t.Context(), viewer, s.guitar, s.today)
		_, edit := s.Records.Save(t.Context(), viewer, s.guitar, s.today, record.Change{Note: new("Mine now")})
		_, remove := s.Records.Delete(t.Context(), viewer, public.ID)
		for _, err := range []error{read, open, edit, remove} {
			require.ErrorIs(t, err, fault.ErrNotFound)
		}
	}
	require.Equal(t, public.Record, s.save(s.today, record.Change{}).Record)
}

func TestDeletingARecordTakesItsReactionsAndFreesItsDay(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	id := s.Record(s.mina, s.guitar, s.today, "First F chord")
	s.React(id, s.Person("ben"))

	hobbyID, err := s.Records.Delete(t.Context(), s.mina, id)
	require.NoError(t, err)
	require.Equal(t, s.guitar, hobbyID)
	require.Zero(t, s.Env.Count(t, `SELECT (SELECT count(*) FROM reactions) + (SELECT count(*) FROM record_words)`))

	require.Empty(t, s.save(s.today, record.Change{}).Note)
	_, err = s.Records.Delete(t.Context(), s.mina, id)
	require.NoError(t, err)
	require.Equal(t, 1, s.rows(), "a repeated delete leaves the day's new record")
}
