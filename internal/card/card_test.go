package card_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/card"
	"pastime/internal/feed"
	"pastime/internal/hobby"
	"pastime/internal/moderation"
	"pastime/internal/platform/testenv"
	"pastime/internal/record"
	"pastime/internal/settings"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// scene has Mina's public record of today, on which Ben has commented, and Joon's record, which nothing changes.
type scene struct {
	*apptest.Site
	t                             *testing.T
	mina, ben, admin              account.Viewer
	guitar, hers, comment, others int64
}

func newScene(t *testing.T) scene {
	t.Helper()
	s := scene{Site: apptest.New(t), t: t}
	s.mina, s.ben, s.admin = s.Person("mina"), s.Person("ben"), s.Person("admin")
	joon := s.Person("joon")
	s.guitar = s.Hobby(s.mina, "Guitar", hobby.Public)
	s.hers = s.Record(s.mina, s.guitar, s.Today(s.mina), "Scales")
	s.comment = s.Comment(s.ben, s.hers, 0, "Bravo")
	s.others = s.Record(joon, s.Hobby(joon, "Chess", hobby.Public), s.Today(joon), "")
	return s
}

func (s scene) shared(id int64) []card.Card {
	s.t.Helper()
	cards, err := s.Cards.Public(s.t.Context(), account.Viewer{}, []int64{id})
	require.NoError(s.t, err)
	return cards
}

func (s scene) save(change record.Change) error {
	_, err := s.Records.Save(s.t.Context(), s.mina, s.guitar, s.Today(s.mina), change)
	return err
}

func (s scene) hide(target moderation.Target) error {
	_, err := s.Reports.File(s.t.Context(), s.admin, target, moderation.Complaint{Reason: "spam"})
	require.NoError(s.t, err)
	return s.Admin.Settle(s.t.Context(), s.admin, 1, moderation.Hidden)
}

var writes = map[string]func(scene) error{
	"a new note":              func(s scene) error { return s.save(record.Change{Note: new("Chords")}) },
	"made private":            func(s scene) error { return s.save(record.Change{Audience: new(hobby.Private)}) },
	"an earlier day":          func(s scene) error { s.Record(s.mina, s.guitar, s.Today(s.mina)-1, ""); return nil },
	"deleted":                 func(s scene) error { _, err := s.Records.Delete(s.t.Context(), s.mina, s.hers); return err },
	"hidden":                  func(s scene) error { return s.hide(moderation.Target{Kind: moderation.Record, ID: s.hers}) },
	"a new comment":           func(s scene) error { s.Comment(s.ben, s.hers, 0, "Encore"); return nil },
	"its comment deleted":     func(s scene) error { _, err := s.Comments.Delete(s.t.Context(), s.ben, s.comment); return err },
	"its comment hidden":      func(s scene) error { return s.hide(moderation.Target{Kind: moderation.Comment, ID: s.comment}) },
	"its commenter blocked":   func(s scene) error { s.Block(s.mina, s.ben); return nil },
	"its commenter suspended": func(s scene) error { return s.Admin.SetSuspended(s.t.Context(), s.admin, s.ben.ID, true) },
	"its author suspended":    func(s scene) error { return s.Admin.SetSuspended(s.t.Context(), s.admin, s.mina.ID, true) },
	"its author deleted":      func(s scene) error { return s.Erase.Delete(s.t.Context(), s.mina, "") },
	"its hobby deleted":       func(s scene) error { return s.Hobbies.Delete(s.t.Context(), s.mina, s.guitar) },
	"its hobby renamed": func(s scene) error {
		return s.Hobbies.Update(s.t.Context(), s.mina, s.guitar, hobby.Edit{Change: hobby.Change{Name: new("Bass")}})
	},
	"its hobby narrowed": func(s scene) error {
		return s.Hobbies.Update(s.t.Context(), s.mina, s.guitar, hobby.Edit{Change: hobby.Change{Audience: new(hobby.Friends)}, NarrowRecords: true})
	},
	"its author renamed": func(s scene) error {
		_, err := s.Settings.Save(s.t.Context(), s.mina, settings.Change{Settings: account.Settings{Name: new("Mina K")}})
		return err
	},
	"a new avatar": func(s scene) error { s.SetAvatar(s.mina, "picture"); return nil },
}

// byKey gives shared cards the content that their keys stand for, which is what their kept HTML is drawn from.
func byKey(cards []card.Card) []card.Card {
	for i, c := range cards {
		key, _ := c.Shared()
		cards[i].Content = new(key.Value())
	}
	return cards
}

func TestAWriteDropsTheSharedCardsThatItChangesAndNoOthers(t *testing.T) {
	t.Parallel()
	for name, write := range writes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScene(t)
			before, other := byKey(s.shared(s.hers)), s.shared(s.others)

			require.NoError(t, write(s))

			fresh, err := s.Cards.List(t.Context(), account.Viewer{}, []int64{s.hers})
			require.NoError(t, err)
			assert.ElementsMatch(t, fresh, byKey(s.shared(s.hers)))
			assert.NotEqual(t, before, fresh, "the write changes the card")
			assert.Same(t, other[0].Content, s.shared(s.others)[0].Content)
		})
	}
}

func TestAPrivateRecordTouchesNothingShared(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.React(s.hers, s.ben)
	s.Settle()
	readFeeds := func() {
		for _, sort := range []feed.Sort{feed.Hot, feed.Newest} {
			page, err := s.Feed.Page(t.Context(), account.Viewer{}, feed.Query{Sort: sort})
			require.NoError(t, err)
			require.Len(t, page.Cards, 2)
		}
	}
	readFeeds()

	saved, err := s.Records.Save(t.Context(), s.mina, s.guitar, s.Today(s.mina)-1, record.Change{Audience: new(hobby.Private)})
	require.NoError(t, err)
	_, err = s.Records.Delete(t.Context(), s.mina, saved.ID)
	require.NoError(t, err)

	assert.Equal(t, testenv.Work{}, s.Env.Watch(readFeeds))
}
