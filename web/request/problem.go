package request

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"

	"pastime/internal/platform/fault"
)

// ToAPI reports whether the request is for the API, which knows its senders by their tokens, and answers in JSON.
func (r *Request) ToAPI() bool { return strings.HasPrefix(r.HTTP.URL.Path, "/api/") }

// Bearer returns the token that the request carries, if any.
func (r *Request) Bearer() string {
	scheme, secret, _ := strings.Cut(r.HTTP.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(secret)
}

// ProblemType is the content type of a Problem.
const ProblemType = "application/problem+json"

// Problem is a fault as the API gives it, after RFC 9457.
type Problem struct {
	Title  string            `json:"title" doc:"The status in words."`
	Status int               `json:"status"`
	Detail string            `json:"detail" doc:"What is wrong, in the person's language."`
	Field  string            `json:"field,omitempty" doc:"The field, parameter or header at fault."`
	Theirs map[string]string `json:"theirs,omitempty" doc:"After a conflict, what has been saved meanwhile, by field."`
}

// Problem answers with a fault.
func (r *Request) Problem(f *fault.Error) {
	if f.Kind == fault.SignedOut {
		r.Response.Header().Set("WWW-Authenticate", "Bearer")
	}
	p := Problem{Status: r.Fail(f), Detail: r.View.Fault(f), Field: f.Field}
	if inAPI := "api_" + f.Message; r.View.Has(inAPI) { // The usual words are about a page or a form.
		p.Detail = r.View.T(inAPI)
	}
	if f.Clash != nil && len(f.Clash.Theirs) > 0 {
		p.Theirs, p.Field = f.Clash.Theirs, slices.Min(slices.Collect(maps.Keys(f.Clash.Theirs)))
	}
	p.Title = http.StatusText(p.Status)
	body, _ := json.Marshal(p) // It has nothing that can fail.
	r.Send(ProblemType, append(body, '\n'))
}
