package api

import (
	"encoding/json"

	"github.com/danielgtaylor/huma/v2"

	"pastime/web/request"
)

const schemasPath = "#/components/schemas/"

var problemResponse = &huma.Response{
	Description: "401 without a token that works, 403 for a write with a read token, 404 for what you may not see, 409 for a conflict, " +
		"413 for too much, 422 for a bad or unknown field, and 429 with Retry-After.",
	Content: map[string]*huma.MediaType{request.ProblemType: {Schema: &huma.Schema{Ref: schemasPath + "Problem"}}},
}

func newDocument(siteURL string) *huma.OpenAPI {
	return &huma.OpenAPI{
		Info:     &huma.Info{Title: "Pastime", Version: "1", Description: "Make a token in Settings. In a write, a field that is left out stays as it was."},
		Servers:  []*huma.Server{{URL: siteURL}},
		Security: []map[string][]string{{"token": {}}},
		Components: &huma.Components{
			Schemas: newRegistry(), SecuritySchemes: map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}},
		},
	}
}

// documentRoute takes no token, as a client is generated before there is one.
func (t *table) documentRoute() request.Route {
	schemas := t.api.OpenAPI().Components.Schemas.Map()
	delete(schemas, "ErrorModel") // These are huma's own, which are never sent.
	delete(schemas, "ErrorDetail")
	return request.Route{Path: Prefix + "/openapi.json", Access: request.Anyone, Get: func(r *request.Request) error {
		body, err := json.Marshal(t.api.OpenAPI())
		if err == nil {
			r.Send("application/json", body)
		}
		return err
	}}
}
