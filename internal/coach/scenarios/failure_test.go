package scenarios

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/coach"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/llm"
	"pastime/internal/platform/llm/llmtest"
)

func TestAFailedCallIsExplainedRefundedAndLoggedWithoutTheKey(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		reply      llmtest.Reply
		message    string
		retryAfter time.Duration
	}{
		"429":            {llmtest.RateLimited("7"), "coach.model_busy", 7 * time.Second},
		"500":            {llmtest.Status(500), "coach.model_down", 0},
		"503":            {llmtest.Status(503), "coach.model_down", 0},
		"wrong key":      {llmtest.Status(401), "coach.model_down", 0},
		"hang-up":        {llmtest.HangsUp(), "coach.model_down", 0},
		"refusal":        {llmtest.Refusal(), "coach.model_refused", 0},
		"content filter": {llmtest.Filtered(), "coach.model_refused", 0},
		"no choices":     {llmtest.NoChoices(), "coach.model_garbled", 0},
		"length":         {llmtest.Truncated(), "coach.model_garbled", 0},
		"prose":          {llmtest.Says("Try scales."), "coach.model_garbled", 0},
		"wrong types":    {llmtest.Says(`{"ideas":"none","summary":1}`), "coach.model_garbled", 0},
		"nothing usable": {llmtest.Says(`{"ideas":[{"activity":"…","why":""}],"summary":" "}`), "coach.model_garbled", 0},
		"too long":       {llmtest.Summary(strings.Repeat("a", coach.MaxSummary+1)), "coach.model_garbled", 0},
		"huge":           {llmtest.Ideas(strings.Repeat("a", llm.MaxReply)), "coach.model_garbled", 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScene(t)
			s.recordDays(5)
			var log bytes.Buffer
			s.Log = slog.New(slog.NewTextHandler(&log, nil))
			s.use(s.model.Config(), s.Coach.Limits())
			s.model.Next(c.reply, c.reply)

			require.Equal(t, c.retryAfter, requireFault(t, s.ask(), fault.Unavailable, c.message).RetryAfter)
			require.True(t, s.summary().None())
			require.Equal(t, 2, s.calls())
			require.Empty(t, s.today().Ideas)
			s.requireLeft(3)
			require.Contains(t, log.String(), "a call to the model failed")
			require.NotContains(t, log.String(), llmtest.Key)
		})
	}
}

func TestACallThatTimesOutIsRefunded(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.recordDays(5)
	silent := llmtest.New(t)
	silent.Always(llmtest.Hangs())
	config := silent.Config()
	config.Timeout = 50 * time.Millisecond
	s.use(config, s.Coach.Limits())

	_ = requireFault(t, s.ask(), fault.Unavailable, "coach.model_slow")
	require.True(t, s.summary().None())
	s.use(s.model.Config(), s.Coach.Limits())
	s.requireLeft(3)
}

func TestAnAnswerThatIsCutOffIsLoggedWithTheSettingToRaise(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	var log bytes.Buffer
	s.Log = slog.New(slog.NewTextHandler(&log, nil))
	s.use(s.model.Config(), s.Coach.Limits())
	s.model.Next(llmtest.Truncated())
	require.Error(t, s.ask())
	require.Contains(t, log.String(), "2048 tokens: raise PASTIME_AI_MAX_TOKENS")
}

func TestJSONInACodeFenceIsAccepted(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.model.Next(llmtest.Says("```json\n" + `{"ideas":[{"activity":"Hum","why":"No keys.","minutes":2}]}` + "\n```"))
	idea := s.suggest()[0]
	require.Equal(t, coach.Idea{ID: idea.ID, Activity: "Hum", Why: "No keys.", Minutes: 2}, idea)
}

func TestAModelsLinesAreTidiedAndUnfitOnesReplaced(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.model.Next(llmtest.Says(`{"ideas":[
		{"activity":"` + strings.Repeat("a", 121) + `","why":"Too long a line.","minutes":5},
		{"activity":"Play all day","why":"Too long a time.","minutes":31},
		{"activity":" Play\u0000a\n<b>scale</b>\u202e ","why":"Short.","minutes":-4},
		{"activity":"No reason given","minutes":5}]}`))
	ideas := s.suggest()
	require.Equal(t, coach.Idea{ID: ideas[0].ID, Activity: "Play a <b>scale</b>", Why: "Short.", Minutes: 30}, ideas[0])
	require.True(t, ideas[1].BuiltIn && ideas[2].BuiltIn)
}

func TestOnlyThreeOfManyIdeasAreKept(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.model.Next(llmtest.Ideas("One", "Two", "Three", "Four"))
	s.suggest()
	require.Equal(t, []string{"One", "Two", "Three"}, activities(s.today().Ideas))
}

func TestNoConnectionIsHeldDuringACall(t *testing.T) {
	t.Parallel()
	s := newScene(t).inParallel()
	s.recordDays(5)
	finishIdeas := s.during(llmtest.Helpful, s.ask)
	finishSummary := s.during(llmtest.Helpful, func() error {
		_, err := s.summarise(t.Context())
		return err
	})
	require.Zero(t, s.DB.Stat().AcquiredConns())
	require.NoError(t, finishIdeas())
	require.NoError(t, finishSummary())
}

func TestAHobbyDeletedDuringACallIsNotFound(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	finish := s.during(llmtest.Helpful, s.ask)
	s.Env.Exec(t, `DELETE FROM hobbies WHERE id = $1`, s.piano)
	require.ErrorIs(t, finish(), fault.ErrNotFound)
}
