package history_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/internal/archive/history"
	"pastime/internal/hobby"
)

func try(file string, answers history.Answers) (history.Result, error) {
	return history.Read("mine.csv", strings.NewReader(file), int64(len(file)), answers)
}

func answered(t *testing.T, file string, answers history.Answers) history.Result {
	t.Helper()
	result, err := try(file, answers)
	require.NoError(t, err)
	require.Nil(t, result.Question)
	return result
}

func read(t *testing.T, file string) history.Result {
	t.Helper()
	return answered(t, file, history.Answers{})
}

func asked(t *testing.T, file string) *history.Question {
	t.Helper()
	result, err := try(file, history.Answers{})
	require.NoError(t, err)
	require.NotNil(t, result.Question)
	require.Empty(t, result.Hobbies)
	return result.Question
}

func faultIn(t *testing.T, err error) *history.Fault {
	t.Helper()
	f, ok := errors.AsType[*history.Fault](err)
	require.True(t, ok, "want a fault, got %v", err)
	return f
}

func refused(t *testing.T, file string) *history.Fault {
	t.Helper()
	_, err := try(file, history.Answers{})
	return faultIn(t, err)
}

// days returns "hobby date|note|minutes|activity" for each day, with "|amount" if it has one.
func days(result history.Result) (lines []string) {
	for _, h := range result.Hobbies {
		for _, d := range h.Days {
			line := fmt.Sprintf("%s %s|%s|%d|%s", h.Name, d.Date, d.Note, d.Minutes, d.Activity)
			if d.Amount > 0 {
				line += "|" + d.Amount.String() + h.Unit
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// leftOut returns "cause name×count" for each line of the list.
func leftOut(result history.Result) (lines []string) {
	for _, m := range result.LeftOut {
		lines = append(lines, fmt.Sprintf("%s %s×%d", strings.TrimPrefix(m.ID, "history.left_"), m.Name, m.N))
	}
	return lines
}

// zipped packs names and contents, given in turn.
func zipped(tb testing.TB, files ...string) string {
	tb.Helper()
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for i := 0; i < len(files); i += 2 {
		entry, err := w.Create(files[i])
		require.NoError(tb, err)
		_, err = entry.Write([]byte(files[i+1]))
		require.NoError(tb, err)
	}
	require.NoError(tb, w.Close())
	return packed.String()
}

// declared packs entries that hold the given content whatever their headers say.
func declared(t *testing.T, content string, headers ...zip.FileHeader) string {
	t.Helper()
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, header := range headers {
		header.CompressedSize64 = uint64(len(content))
		entry, err := w.CreateRaw(&header)
		require.NoError(t, err)
		_, err = entry.Write([]byte(content))
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return packed.String()
}

// saying takes topics and their answers in turn.
func saying(t *testing.T, said ...string) (answers history.Answers) {
	t.Helper()
	for i := 0; i < len(said); i += 2 {
		require.NoError(t, answers.Set(history.Topic(said[i]), said[i+1]))
	}
	return answers
}

func offered(q *history.Question) (values []string) {
	for _, choice := range q.Choices {
		values = append(values, choice.Value)
	}
	return values
}

// summary returns "Run 03-01=5km+30m 03-02; Chess 03-01", and the year where it is not 2026.
func summary(result history.Result) string {
	var hobbies []string
	for _, h := range result.Hobbies {
		parts := []string{h.Name}
		for _, d := range h.Days {
			part := strings.TrimPrefix(d.Date.String(), "2026-")
			if d.Amount > 0 {
				part += "=" + d.Amount.String() + h.Unit
			}
			if d.Minutes > 0 {
				part += fmt.Sprintf("+%dm", d.Minutes)
			}
			parts = append(parts, part)
		}
		hobbies = append(hobbies, strings.Join(parts, " "))
	}
	return strings.Join(hobbies, "; ")
}

func rhythm(h history.Hobby) hobby.Rhythm { return h.Targets[len(h.Targets)-1].Rhythm }
