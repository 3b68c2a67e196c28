// Package llm asks an OpenAI-compatible chat endpoint for JSON. It trusts nothing that comes back.
package llm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	openai "github.com/sashabaranov/go-openai"

	"pastime/internal/platform/day"
)

// MaxReply bounds the bytes of a response's body, which may hold all of a model's thinking.
const MaxReply = 4 << 20

// Config says which model to call.
type Config struct {
	URL             string // the base, such as http://127.0.0.1:11434/v1
	Model           string
	Key             string // empty for a server that wants none
	Timeout         time.Duration
	MaxTokens       int    // for thinking and answering together
	ReasoningEffort string // empty for the default
	Concurrency     int    // how many calls the server works on at once; keeping to it is up to the caller
}

// Client calls one model. It sends a request again only if the server turned it down for its Options,
// so one Ask is at most one call on the operator's bill.
type Client struct {
	api     *openai.Client
	config  Config
	options atomic.Pointer[Options]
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
	case c.MaxTokens <= 0:
		return nil, errors.New("PASTIME_AI_MAX_TOKENS must be more than zero")
	case c.Concurrency <= 0:
		return nil, errors.New("PASTIME_AI_CONCURRENCY must be more than zero")
	}
	key := strings.TrimSpace(c.Key)
	config := openai.DefaultConfig(key)
	config.BaseURL, config.HTTPClient = c.URL, newTransport(key, now)
	client := &Client{api: openai.NewClientWithConfig(config), config: c}
	client.options.Store(new(firstOptions(c)))
	return client, nil
}

// Model returns the model's name.
func (c *Client) Model() string { return c.config.Model }

// Timeout returns the longest that Ask takes, apart from a question's ExtraTime.
func (c *Client) Timeout() time.Duration { return c.config.Timeout }

// Concurrency returns how many calls may be under way at once.
func (c *Client) Concurrency() int { return c.config.Concurrency }

// Options returns those that the server last took, or else those that will be tried first.
func (c *Client) Options() Options { return *c.options.Load() }

// Question is what a model is asked.
type Question struct {
	Instructions string
	Input        string
	SchemaName   string
	Schema       json.RawMessage
	ExtraTime    time.Duration // added to the time-out, for a server that may be busy for so long
}

// Ask returns the model's answer: well-formed JSON, which need not follow the schema.
// Unless ctx is cancelled, an error wraps one of this package's.
func (c *Client) Ask(ctx context.Context, q Question) (json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(ctx, c.config.Timeout+q.ExtraTime)
	defer cancel()
	var connected atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }})

	response, err := c.complete(ctx, q)
	if err != nil && !connected.Load() {
		return nil, fmt.Errorf("%w: %w", ErrNotSent, classify(ctx, err))
	} else if err != nil {
		return nil, classify(ctx, err)
	}
	found, err := answer(response)
	if errors.Is(err, ErrTruncated) {
		limit, advice := c.Options().MaxTokens, "raise PASTIME_AI_MAX_TOKENS and the server's context length"
		if limit < c.config.MaxTokens {
			advice = "the server refused more, so raise its own limit and restart the site"
		}
		err = &callError{kind: err, detail: fmt.Sprintf("the limit is %d tokens: %s, or lower PASTIME_AI_REASONING_EFFORT", limit, advice)}
	}
	return found, err
}

// complete gives way on each option that is turned down, and remembers what was taken.
func (c *Client) complete(ctx context.Context, q Question) (openai.ChatCompletionResponse, error) {
	for options := c.Options(); ; {
		response, err := c.api.CreateChatCompletion(ctx, options.on(c.request(q)))
		if err == nil {
			c.options.Store(&options)
			return response, nil
		}
		var again bool
		if options, again = options.after(complaint(err)); !again {
			return response, err
		}
	}
}

func (c *Client) request(q Question) openai.ChatCompletionRequest {
	return openai.ChatCompletionRequest{
		Model: c.config.Model,
		Messages: []openai.ChatCompletionMessage{
			{Role: openai.ChatMessageRoleSystem, Content: q.Instructions},
			{Role: openai.ChatMessageRoleUser, Content: q.Input},
		},
		ResponseFormat: &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: q.SchemaName, Schema: q.Schema},
		},
	}
}
