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

// outOfRange carries a field's name through huma, which keeps only an error's words.
const outOfRange = "%s is out of range"

var jsonFormat = huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: unmarshal}

// unmarshal refuses what is not UTF-8, which encoding/json would store with its letters replaced.
// It spells the numbers afresh, as to JSON Schema and to many senders 15.0 is a whole one.
func unmarshal(data []byte, v any) error {
	if !utf8.Valid(data) {
		return errNotUTF8
	}
	var parsed any
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &parsed); err != nil {
		return err
	}
	data, _ = json.Marshal(parsed) // It was just read from JSON.
	err := json.Unmarshal(data, v)
	if misfit, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf(outOfRange, misfit.Field[strings.LastIndex(misfit.Field, ".")+1:])
	}
	return err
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
	var named string
	says := func(format string) bool {
		_, err := fmt.Sscanf(first.Message, format, &named)
		return err == nil
	}
	switch {
	case refusal.Status == http.StatusRequestEntityTooLarge:
		return request.TooLarge("", request.MaxText)
	case place == "path":
		return fault.ErrNotFound
	case says(validation.MsgExpectedRequiredProperty):
		return fault.Field(strings.TrimPrefix(field+"."+named, "."), "error.required")
	case says(outOfRange):
		return fault.Field(named, "api.out_of_range")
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
