package llm_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/llm"
	"pastime/internal/platform/llm/llmtest"
)

func TestAnOptionThatIsTurnedDownGivesWayAndIsRemembered(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		model, effort      string
		refused, complaint string
		kept               []string
	}{
		"a model that does not think": {
			"llama3.2", "low", "reasoning_effort", `"llama3.2" does not support thinking`, []string{`"max_tokens":16384`},
		},
		"an unknown effort": {
			"gpt-5-chat", "", "reasoning_effort", "Unrecognized request argument supplied: reasoning_effort", []string{`"max_completion_tokens":16384`},
		},
		"a reasoning model under another name": {
			"ours", " High ", `"max_tokens"`, "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
			[]string{`"max_completion_tokens":16384`, `"reasoning_effort":"high"`},
		},
		"a bound in a strict schema": {
			"hosted", "", `"strict":true`, "Invalid schema: 'minLength' is not permitted.", []string{`"strict":false`},
		},
		"a short context": {
			"small", "low", "16384", "'max_tokens' or 'max_completion_tokens' is too large: 16384.", []string{`"max_tokens":8192`, `"reasoning_effort":"low"`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := llmtest.New(t)
			server.Always(llmtest.Refuses(c.refused, c.complaint, llmtest.Helpful))
			config := server.Config()
			config.Model, config.ReasoningEffort, config.MaxTokens = c.model, c.effort, 16384
			client, err := llm.New(config, now)
			require.NoError(t, err)
			for range 2 {
				_, err := client.Ask(t.Context(), question)
				require.NoError(t, err)
			}
			require.Len(t, server.Calls(), 3)
			for _, kept := range c.kept {
				require.Contains(t, server.Calls()[2].Body, kept)
			}
		})
	}
}

func TestAServerThatTurnsEverythingDownIsAskedAFewTimesAndChangesNothing(t *testing.T) {
	t.Parallel()
	server := llmtest.New(t)
	server.Always(llmtest.Refuses("", "unsupported max_tokens and reasoning for "+llmtest.Key, llmtest.Helpful))
	config := server.Config()
	config.ReasoningEffort, config.MaxTokens = "low", 16384
	client, err := llm.New(config, now)
	require.NoError(t, err)
	first := client.Options()

	_, err = client.Ask(t.Context(), question)
	require.ErrorIs(t, err, llm.ErrRejected)
	require.NotContains(t, err.Error(), llmtest.Key)
	require.Len(t, server.Calls(), 6)
	require.Equal(t, first, client.Options())
}

func TestAHigherLimitIsAdvisedOnlyIfTheServerTookThisOne(t *testing.T) {
	t.Parallel()
	for limit, advice := range map[int]string{8192: "raise PASTIME_AI_MAX_TOKENS", 16384: "the server refused more"} {
		server := llmtest.New(t)
		server.Always(llmtest.Refuses("16384", "too many tokens", llmtest.Truncated()))
		config := server.Config()
		config.MaxTokens = limit
		_, err := ask(t.Context(), t, config)
		require.ErrorContains(t, err, "8192 tokens: "+advice)
	}
}

func TestAReplyMayCarryLongThinking(t *testing.T) {
	t.Parallel()
	answer, err := askFor(t, llmtest.Says("<think>"+strings.Repeat("생각해 보자. ", 32768)+"</think>{}"))
	require.NoError(t, err)
	require.JSONEq(t, "{}", string(answer))
}

func TestOnlyACallWithoutAConnectionIsNotSent(t *testing.T) {
	t.Parallel()
	for _, reply := range []llmtest.Reply{llmtest.HangsUp(), llmtest.Status(http.StatusBadGateway)} {
		_, err := askFor(t, reply)
		require.Error(t, err)
		require.NotErrorIs(t, err, llm.ErrNotSent)
	}
}
