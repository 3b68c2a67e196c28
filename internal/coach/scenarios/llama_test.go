//go:build llama

package scenarios

import (
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/llm"
)

func llamaServer(t *testing.T) llm.Config {
	t.Helper()
	url := os.Getenv("TRY_LLAMA_URL")
	require.NotEmpty(t, url, "run these tests through scripts/try-llama")
	return llm.Config{URL: url, Model: "local", Key: os.Getenv("TRY_LLAMA_KEY"), Timeout: 2 * time.Minute, MaxTokens: 2048, Concurrency: 1}
}

func TestLlamaServerGivesIdeasAndASummaryInBothLanguages(t *testing.T) {
	s := newScene(t)
	s.use(llamaServer(t), s.Coach.Limits())
	s.recordDays(5)
	for _, language := range []string{"en", "ko"} {
		s.speak(language)
		ideas := s.suggest()
		for _, idea := range ideas {
			t.Logf("%s: %q, %q, %d minutes, built in: %t", language, idea.Activity, idea.Why, idea.Minutes, idea.BuiltIn)
		}
		require.False(t, ideas[0].BuiltIn)

		summary := s.summary()
		t.Logf("%s: %q", language, summary.Text)
		require.NotEmpty(t, summary.Text)
		require.Equal(t, summary, s.summary())
	}
	require.Equal(t, 1, s.today().Left)
}

func TestLlamaServerRefusesAWrongKeyAndTheRequestIsRefunded(t *testing.T) {
	s := newScene(t)
	config := llamaServer(t)
	config.Key = "wrong"
	s.use(config, s.Coach.Limits())
	_ = requireFault(t, s.ask(), fault.Unavailable, "coach.model_down")
	require.Equal(t, 3, s.today().Left)
}

func TestLlamaServerRunningOutOfTokensIsRecognised(t *testing.T) {
	config := llamaServer(t)
	config.Timeout = 5 * time.Minute // It writes every token that it may.
	client, err := llm.New(config, time.Now)
	require.NoError(t, err)
	_, err = client.Ask(t.Context(), llm.Question{
		Instructions: "Count.", Input: "Go on.", SchemaName: "endless",
		Schema: json.RawMessage(`{"type":"array","minItems":500,"items":{"const":"one, two, three, four"}}`),
	})
	require.ErrorIs(t, err, llm.ErrTruncated)
}
