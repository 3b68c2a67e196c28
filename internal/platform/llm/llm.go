// Package llm asks an OpenAI-compatible chat endpoint for JSON. It trusts nothing that comes back.
package llm

import (
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"strings"
	"time"

	openai "github.com/sashabaranov/go-openai"

	"pastime/internal/platform/day"
)

// Bounds on a reply. The tokens leave room for a model that thinks before it answers.
const (
	MaxReply  = 256 << 10 // bytes of the response's body
	maxTokens = 2048
)

// Config says which model to call.
type Config struct {
	URL     string // the base, such as http://127.0.0.1:11434/v1
	Model   string
	Key     string // empty for a server that wants none
	Timeout time.Duration
}

// Client calls one model. It never retries, so one Ask is at most one call on the operator's bill.
type Client struct {
	api     *openai.Client
	model   string
	timeout time.Duration
}

// New checks the settings and returns a client. It calls nothing.
func New(c Config, now day.Clock) (*Client, error) {
	base, err := url.Parse(c.URL)
	switch { // The address is never quoted, as it may hold a secret.
	case err != nil, base.Scheme != "http" && base.Scheme != "https", base.Host == "", base.RawQuery != "":
		return nil, errors.New("PASTIME_AI_URL must be a base address such as http://127.0.0.1:11434/v1")
	case c.Model == "":
		return nil, errors.New("PASTIME_AI_MODEL must name a model when PASTIME_AI_URL is set")
	case c.Timeout <= 0:
		return nil, errors.New("PASTIME_AI_TIMEOUT must be more than zero")
	}
	key := strings.TrimSpace(c.Key)
	config := openai.DefaultConfig(key)
	config.BaseURL, config.HTTPClient = c.URL, newTransport(key, now)
	return &Client{api: openai.NewClientWithConfig(config), model: c.Model, timeout: c.Timeout}, nil
}

// Model returns the model's name.
func (c *Client) Model() string { return c.model }

// Timeout returns the longest that Ask takes.
func (c *Client) Timeout() time.Duration { return c.timeout }

// Question is what a model is asked.
type Question struct {
	Instructions string
	Input        string
	SchemaName   string
	Schema       json.RawMessage
}

// Ask returns the model's answer: well-formed JSON, which need not follow the schema.
// Unless ctx is cancelled, an error wraps one of this package's.
func (c *Client) Ask(ctx context.Context, q Question) (json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	response, err := c.api.CreateChatCompletion(ctx, c.request(q))
	if err != nil {
		return nil, classify(ctx, err)
	}
	return answer(response)
}

func (c *Client) request(q Question) openai.ChatCompletionRequest {
	request := openai.ChatCompletionRequest{
		Model:     c.model,
		MaxTokens: maxTokens,
		Messages: []openai.ChatCompletionMessage{
			{Role: openai.ChatMessageRoleSystem, Content: q.Instructions},
			{Role: openai.ChatMessageRoleUser, Content: q.Input},
		},
		ResponseFormat: &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: q.SchemaName, Schema: q.Schema, Strict: true},
		},
	}
	// max_tokens is the name that most servers know, but OpenAI's reasoning models refuse it.
	if errors.Is(openai.NewReasoningValidator().Validate(request), openai.ErrReasoningModelMaxTokensDeprecated) {
		request.MaxTokens, request.MaxCompletionTokens = 0, maxTokens //nolint:staticcheck // See above.
	}
	return request
}
