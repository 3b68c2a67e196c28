package llm

import (
	"encoding/json"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// answer finds the JSON in a completion. Each failure here arrives with status 200.
func answer(response openai.ChatCompletionResponse) (json.RawMessage, error) {
	if len(response.Choices) == 0 {
		return nil, ErrEmpty
	}
	choice := response.Choices[0]
	switch {
	case choice.Message.Refusal != "", choice.FinishReason == openai.FinishReasonContentFilter:
		return nil, ErrRefused
	case choice.FinishReason == openai.FinishReasonLength:
		return nil, ErrTruncated
	case strings.TrimSpace(choice.Message.Content) == "":
		return nil, ErrEmpty
	}
	for _, candidate := range []string{choice.Message.Content, unwrap(choice.Message.Content)} {
		if json.Valid([]byte(candidate)) {
			return json.RawMessage(strings.TrimSpace(candidate)), nil
		}
	}
	return nil, ErrMalformed
}

// unwrap removes what a server that does not enforce schemas lets through: thinking aloud, and a code fence.
func unwrap(content string) string {
	const fence = "```"
	if _, after, found := strings.Cut(content, "</think>"); found {
		content = after
	}
	_, fenced, found := strings.Cut(content, fence)
	end := strings.LastIndex(fenced, fence)
	if !found || end < 0 {
		return content
	}
	return strings.TrimLeft(fenced[:end], "jsonJSON")
}
