package history_test

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"

	"pastime/internal/archive/history"
	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/ngram"
	"pastime/internal/platform/text"
	"pastime/internal/record"
)

// requireStorable holds a result to what the hobby and record packages accept.
func requireStorable(t *testing.T, result history.Result) {
	t.Helper()
	names := map[string]bool{"": true}
	for _, h := range result.Hobbies {
		require.False(t, names[ngram.Fold(h.Name)], "the name %q is empty or taken", h.Name)
		names[ngram.Fold(h.Name)] = true
		require.NoError(t, hobby.Change{Name: &h.Name, Purpose: &h.Purpose, Unit: &h.Unit, Rhythm: new(rhythm(h)), Minutes: &h.Minutes, WeeklyAmount: &h.WeeklyAmount}.Check())
		last := record.Earliest - 1
		for _, d := range h.Days {
			require.Greater(t, d.Date, last)
			require.NoError(t, record.Change{Note: &d.Note, Activity: &d.Activity, Minutes: &d.Minutes}.Check())
			require.True(t, d.Amount >= 0 && d.Amount <= amount.Max)
			require.False(t, hobby.Hobby{Pauses: h.Pauses}.PausedOn(d.Date))
			last = d.Date
		}
		last = record.Earliest - 2
		for _, pause := range h.Pauses {
			require.True(t, last+1 < pause.First && pause.First <= pause.Last)
			last = pause.Last
		}
	}
	for _, m := range result.LeftOut {
		require.True(t, text.Storable(m.Name+m.Value+m.File))
	}
}

// requireResultOrFault answers each question with one of its choices, and then gives a column another use.
func requireResultOrFault(t *testing.T, file string, pick int) {
	t.Helper()
	var answers history.Answers
	for given, changed := map[string]bool{}, false; ; {
		result, err := try(file, answers)
		if err != nil {
			f := faultIn(t, err)
			require.True(t, text.Storable(f.Name+f.Value+f.File))
			return
		}
		requireStorable(t, result)
		topic, answer := history.AboutColumn, ""
		switch q := result.Question; {
		case q != nil && len(q.Choices) > 0:
			topic, answer = q.Topic, q.Choices[pick%len(q.Choices)].Value
		case q != nil:
			topic, answer = q.Typed, "2026-03-01"
		case changed || len(result.Columns) == 0:
			return
		default:
			changed, answer = true, result.Columns[pick%len(result.Columns)].Answer(history.Uses[pick%len(history.Uses)])
			clear(given)
		}
		require.False(t, given[string(topic)+answer], "asked again after %s", answer)
		require.NoError(t, answers.Set(topic, answer))
		given[string(topic)+answer] = true
	}
}

func FuzzAnyFileGivesAResultAQuestionOrAFault(f *testing.F) {
	for _, seed := range []string{
		"Chess,\n1,,3 Mar 2026", "Day;Habit;Run\n7000;0", "2026-03-01,Run,5\n2026-03-02,Run\n", "Day;Habit;Done;Duration\n3/1;Run;x;2\n3/2;Run;;1,200\n", "Day,Chess,,Day,Chess\n1,x,,1,★\n2,,,2,5\nDay,Yoga\n1,1\n",
		clean, habitBull, daylio, strava, habitKit, beaver, habo,
		"March 2026\nHabit" + month(8) + "\nChess,1,,5 km\n", sheet("Day,Date,Run (km),Notes,,Sum", "Sun,@,4.5,wet,,1", "Mon,@,✓"),
		dated("3/4/26", "4 Mar 2026 1:05 pm", "46085"), "date\thobby\r2026-03-01\t\xb5\xee\x00\r",
		zipped(f, "a/Habits.csv", oldLoop, "a/001/Checkmarks.csv", numbered), zipped(f, "pastime.json", "{}"),
	} {
		for pick := range uint8(len(history.Uses)) {
			f.Add(seed, pick)
		}
	}
	f.Fuzz(func(t *testing.T, file string, pick uint8) {
		requireResultOrFault(t, file, int(pick))
	})
}

// A zip's checksums keep mutations of the whole file from reaching Loop's tables.
func FuzzLoopTablesGiveAResultAQuestionOrAFault(f *testing.F) {
	f.Add(oldLoop, numbered)
	f.Add(newLoop+"001,Run,NUMERICAL,Far?,,2,3,,min,,,true\n", named+"2024-04-30,5000,wet\n")
	f.Fuzz(func(t *testing.T, habits, checkmarks string) {
		requireResultOrFault(t, zipped(t, "Habits.csv", habits, "001/Checkmarks.csv", checkmarks), 0)
	})
}

func FuzzAGuardedNoteComesBackAsItWas(f *testing.F) {
	for _, seed := range []string{"=SUM(A1)", "'=x", "''-", "' +", "'tis", "'", "a,\"b\"\n;c\t\"", "@등산"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, note string) {
		if text.Block("note", &note, record.MaxNote) != nil ||
			norm.NFC.String(note) != note || strings.ContainsAny(note, "\uFEFF\u200B") {
			return // not a note that could be stored, or one that reading tidies
		}
		for _, separator := range ",;\t" {
			var file strings.Builder
			w := csv.NewWriter(&file)
			w.Comma, w.UseCRLF = separator, true
			require.NoError(t, w.WriteAll([][]string{
				{"date", "note", "hobby", "activity"},
				{"2026-03-01", history.GuardCell(note), history.GuardCell("=Run"), history.GuardCell("+1")},
			}))
			require.Equal(t, []string{"=Run 2026-03-01|" + note + "|0|+1"}, days(read(t, file.String())))
		}
	})
}
