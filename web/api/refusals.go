package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/validation"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
	"pastime/web/request"
)

var errNotUTF8 = errors.New("not UTF-8")

// jsonFormat refuses what is not UTF-8, which encoding/json would store with its letters replaced.
var jsonFormat = huma.Format{
	Marshal: huma.DefaultJSONFormat.Marshal,
	Unmarshal: func(data []byte, v any) error {
		if !utf8.Valid(data) {
			return errNotUTF8
		}
		return json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), v)
	},
}

// catchRefusal sees all that huma is about to answer, and makes a fault of its own refusals.
func catchRefusal(ctx huma.Context, _ string, body any) (any, error) {
	if refusal, ok := body.(*huma.ErrorModel); ok {
		exchangeOf(ctx.Context()).err = faultOf(refusal)
	}
	return body, nil
}

func faultOf(refusal *huma.ErrorModel) error {
	first := huma.ErrorDetail{Message: refusal.Detail}
	if len(refusal.Errors) > 0 {
		first = *refusal.Errors[0]
	}
	place, field, _ := strings.Cut(first.Location, ".")
	switch _, err := fmt.Sscanf(first.Message, validation.MsgExpectedRequiredProperty, &field); {
	case refusal.Status == http.StatusRequestEntityTooLarge:
		return request.TooLarge("", request.MaxText)
	case place == "path":
		return fault.ErrNotFound
	case err == nil:
		return fault.Field(field, "error.required")
	case first.Message == validation.MsgUnexpectedProperty, first.Message == "unknown query parameter":
		return unknownField(field)
	case field == "":
		return &fault.Error{Kind: fault.Invalid, Message: "api.bad_body", Mentions: fault.Mentions{Value: excerpt(first.Message)}}
	}
	return &fault.Error{Kind: fault.Invalid, Field: excerpt(field), Message: "api.bad_value", Mentions: fault.Mentions{Value: excerpt(first.Message)}}
}

func excerpt(sent string) string { return text.Excerpt(text.Mend(sent), 300) }

func unknownField(name string) error {
	return &fault.Error{Kind: fault.Invalid, Field: excerpt(name), Message: "api.unknown_field", Mentions: fault.Mentions{Name: excerpt(name)}}
}

// requireNoBody refuses fields that are sent to an operation that takes none, as huma would pass over them.
func requireNoBody(o *huma.Operation, r *request.Request) error {
	if o.RequestBody != nil || !r.Writes() {
		return nil
	}
	var fields map[string]json.RawMessage
	switch err := json.NewDecoder(io.LimitReader(r.HTTP.Body, request.MaxText)).Decode(&fields); {
	case err != nil && !errors.Is(err, io.EOF):
		return &fault.Error{Kind: fault.Invalid, Message: "api.bad_body", Mentions: fault.Mentions{Value: excerpt(err.Error())}}
	case len(fields) > 0:
		return unknownField(slices.Min(slices.Collect(maps.Keys(fields))))
	}
	return nil
}
