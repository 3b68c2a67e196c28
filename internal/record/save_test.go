package record_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/account"
	"pastime/internal/card"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/testenv"
	"pastime/internal/record"
)

func TestOneTapTakesTheRestFromTheHobby(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	got := s.save(s.today, record.Change{})
	got.CreatedAt, got.SharedAt = got.CreatedAt.UTC(), got.SharedAt.UTC()
	require.Equal(t, card.Content{
		Record: record.Record{
			ID: got.ID, HobbyID: s.guitar, Day: s.today, Sticker: "happy", Minutes: 20, Audience: hobby.Public, CreatedAt: s.Now(),
			StickerAssumed: true,
		},
		Author: account.Author{ID: s.mina.ID, Username: "mina", Name: "mina"},
		Hobby:  "Guitar", Category: hobby.Other, Colour: "amber", Character: "drop", Gold: true, Number: 1, Digest: got.Digest, SharedAt: s.Now(),
	}, got)
}

func TestAnEditChangesOnlyWhatItNames(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	want := s.save(s.today, record.Change{})
	s.Env.Clock.Add(time.Hour)

	want.Note, want.Activity, want.Sticker, want.Minutes, want.Audience = "One\ntwo", "Scales", "calm", 5, hobby.Private
	want.StickerAssumed = false
	edited := s.save(s.today, record.Change{
		Note: new(" One\r\ntwo "), Activity: new("Scales"), Sticker: new(want.Sticker), Minutes: new(5), Audience: new(hobby.Private),
	})
	require.Equal(t, want.Record, edited.Record)
	require.Equal(t, edited, s.save(s.today, record.Change{}), "a stray tap erases nothing and publishes nothing")

	want.Note, want.Minutes = "", 0
	require.Equal(t, want.Record, s.save(s.today, record.Change{Note: new(""), Minutes: new(0)}).Record)
}

func TestEachEditChangesTheDigest(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	last := s.save(s.today, record.Change{})
	for _, change := range []record.Change{
		{Note: new("One")}, {Activity: new("Scales")}, {Sticker: new(record.Sticker("calm"))}, {Minutes: new(5)}, {Audience: new(hobby.Private)},
	} {
		edited := s.save(s.today, change)
		require.NotEqual(t, last.Digest, edited.Digest, "%+v", edited.Record)
		last = edited
	}
}

func TestTheLongestNoteIsKeptWhole(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	note := make([]rune, record.MaxNote)
	for i := range note {
		note[i] = '가' + rune(i)
	}
	require.Equal(t, string(note), s.save(s.today, record.Change{Note: new(string(note))}).Note)
}

func TestARefusedSaveLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	for _, c := range []struct {
		day            day.Date
		change         record.Change
		field, message string
	}{
		{s.today + 1, record.Change{Activity: new("Scales")}, "", "record.future"},
		{day.New(9999, 12, 31), record.Change{}, "", "record.future"},
		{record.Earliest - 1, record.Change{}, "", "record.too_early"},
		{day.New(0, 1, 1), record.Change{}, "", "record.too_early"},
		{s.today, record.Change{Note: new(strings.Repeat("a", record.MaxNote+1))}, "note", "error.too_long"},
		{s.today, record.Change{Note: new("\x00")}, "note", "error.not_text"},
		{s.today, record.Change{Activity: new(strings.Repeat("a", hobby.MaxActivity+1))}, "activity", "error.too_long"},
		{s.today, record.Change{Sticker: new(record.Sticker("x"))}, "sticker", "error.not_a_choice"},
		{s.today, record.Change{Minutes: new(-1)}, "minutes", "error.too_small"},
		{s.today, record.Change{Audience: new(hobby.Audience("x"))}, "audience", "error.not_a_choice"},
	} {
		_, err := s.Records.Save(t.Context(), s.mina, s.guitar, c.day, c.change)
		testenv.RequireRefused(t, err, c.field, c.message)
	}
	require.Zero(t, s.rows()+s.Env.Count(t, `SELECT count(*) FROM activities`))
}

func TestIdenticalSavesThatArriveTogetherMakeOneRecordAndOneSticker(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	ids := make([]int64, 6)
	testenv.Together(t, len(ids), func(i int) error {
		saved, err := s.Records.Save(t.Context(), s.mina, s.guitar, s.today, record.Change{Activity: new("Scales")})
		ids[i] = saved.ID
		return err
	})
	require.Len(t, slices.Compact(ids), 1)
	tile, err := s.Progress.Tile(t.Context(), s.mina, s.guitar)
	require.NoError(t, err)
	require.Equal(t, 1, tile.Stickers)
}

func TestAnArchivedHobbysRecordsCanBeEditedButNotAddedTo(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.save(s.today-1, record.Change{})
	s.SetArchived(s.guitar)
	require.Equal(t, "Later", s.save(s.today-1, record.Change{Note: new("Later")}).Note)
	_, err := s.Records.Save(t.Context(), s.mina, s.guitar, s.today, record.Change{})
	testenv.RequireRefused(t, err, "", "record.archived")
}

func TestAFormOpenedBeforeMidnightIsSavedForItsOwnDay(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.Env.Clock.Set(time.Date(2026, 3, 15, 23, 55, 0, 0, time.UTC))
	opened := s.Today(s.mina)
	s.Env.Clock.Add(15 * time.Minute)
	require.Equal(t, time.Sunday, s.save(opened, record.Change{}).Day.Weekday())

	tile, err := s.Progress.Tile(t.Context(), s.mina, s.guitar)
	require.NoError(t, err)
	require.Equal(t, time.Monday, tile.Today.Day.Weekday())
	require.Zero(t, tile.Today.RecordID)
}

func TestARecordThatAMoveWestLeftInTomorrowCanBeEdited(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.mina.Timezone = "Pacific/Auckland"
	s.save(s.today+1, record.Change{})
	s.mina.Timezone = "UTC"
	require.Equal(t, "Later", s.save(s.today+1, record.Change{Note: new("Later")}).Note)
}
