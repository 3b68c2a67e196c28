package llm

import (
	"errors"
	"slices"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// leastTokens is as far as a refused limit is lowered. An answer without thinking fits it.
const leastTokens = 2048

// Options are the parts of a request that servers disagree about.
type Options struct {
	MaxTokens int
	Effort    string // empty to send none

	newName bool // the limit goes as max_completion_tokens
	loose   bool // the schema is not called strict
}

// firstOptions returns what to try first. max_tokens is the name that Ollama and most others know, but OpenAI's
// reasoning models refuse it. Only those get an effort unasked, since servers refuse one for a model that does not think.
func firstOptions(c Config) Options {
	o := Options{MaxTokens: c.MaxTokens, Effort: strings.ToLower(strings.TrimSpace(c.ReasoningEffort))}
	err := openai.NewReasoningValidator().Validate(o.on(openai.ChatCompletionRequest{Model: c.Model}))
	o.newName = errors.Is(err, openai.ErrReasoningModelMaxTokensDeprecated)
	if o.newName && o.Effort == "" {
		o.Effort = openai.ReasoningEffortLow
	}
	return o
}

func (o Options) on(request openai.ChatCompletionRequest) openai.ChatCompletionRequest {
	request.ReasoningEffort = o.Effort
	if request.ResponseFormat != nil {
		request.ResponseFormat.JSONSchema.Strict = !o.loose
	}
	if o.newName {
		request.MaxCompletionTokens = o.MaxTokens
	} else {
		request.MaxTokens = o.MaxTokens //nolint:staticcheck // See firstOptions.
	}
	return request
}

// after returns what to try after a request was turned down, if the complaint is about an option that can give way.
// Servers share no error codes, so it goes by their words.
func (o Options) after(complaint string) (next Options, ok bool) {
	complaint = strings.ToLower(complaint)
	says := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(complaint, word) })
	}
	switch {
	case !o.newName && says("max_tokens") && says("unsupported", "not supported", "unrecognized", "unknown", "not permitted"):
		o.newName = true
	case !o.loose && says("minlength", "maxlength", "minitems", "maxitems"):
		o.loose = true
	case o.Effort != "" && says("reasoning", "think"):
		o.Effort = ""
	case o.MaxTokens > leastTokens && says("tokens"):
		o.MaxTokens = max(o.MaxTokens/2, leastTokens)
	default:
		return o, false
	}
	return o, true
}
