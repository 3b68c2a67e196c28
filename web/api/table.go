package api

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"pastime/web/request"
)

// table turns huma's operations into routes, so that they take the same path through the server as the pages.
// Huma reads a request's parameters and body into a handler's input, and writes its output.
type table struct {
	api    huma.API
	routes []request.Route
}

func newTable(siteURL string) *table {
	t := &table{}
	t.api = huma.NewAPI(huma.Config{
		OpenAPI: newDocument(siteURL), Formats: map[string]huma.Format{"application/json": jsonFormat, "json": jsonFormat}, // The second is for any +json.
		RejectUnknownQueryParameters: true, Transformers: []huma.Transformer{catchRefusal},
	}, t)
	return t
}

// op describes an operation. Its tag is the first part of its path.
func op(method, path, id, summary string) huma.Operation {
	return huma.Operation{
		Method: method, Path: Prefix + path, OperationID: id, Summary: summary, Tags: strings.SplitN(path, "/", 3)[1:2],
		Responses: map[string]*huma.Response{"default": problemResponse}, MaxBodyBytes: request.MaxText,
	}
}

func creates(o huma.Operation) huma.Operation {
	o.DefaultStatus = http.StatusCreated
	return o
}

// register adds an operation. Its handler's error goes to the site's one error handler.
func register[In, Out any](t *table, o huma.Operation, handle func(*request.Request, *In) (*Out, error)) {
	huma.Register(t.api, o, func(ctx context.Context, in *In) (out *Out, _ error) {
		e := exchangeOf(ctx)
		if out, e.err = handle(e.request, in); e.err != nil {
			return nil, nil
		}
		return out, nil
	})
}

// answer is register for a handler that answers with JSON.
func answer[In, Out any](t *table, o huma.Operation, handle func(*request.Request, *In) (Out, error)) {
	register(t, o, func(r *request.Request, in *In) (*struct{ Body Out }, error) {
		body, err := handle(r, in)
		return &struct{ Body Out }{body}, err
	})
}

// act is register for a handler that has nothing to say.
func act[In any](t *table, o huma.Operation, handle func(*request.Request, *In) error) {
	register(t, o, func(r *request.Request, in *In) (*struct{}, error) { return nil, handle(r, in) })
}

var echoPath = strings.NewReplacer("{", ":", "}", "")

// Handle is how huma hands over an operation that it has prepared.
func (t *table) Handle(o *huma.Operation, run func(huma.Context)) {
	path := echoPath.Replace(o.Path)
	i := slices.IndexFunc(t.routes, func(route request.Route) bool { return route.Path == path })
	if i < 0 {
		i, t.routes = len(t.routes), append(t.routes, request.Route{Path: path})
	}
	route := &t.routes[i]
	if o.OperationID == addPhotos { // Huma would read a body that it knew of from the start.
		o.RequestBody, route.Upload, route.Timeout = photosBody, photoUpload, request.UploadTimeout
	}
	handlers := map[string]*request.Handler{http.MethodGet: &route.Get, http.MethodPost: &route.Post, http.MethodPut: &route.Put, http.MethodDelete: &route.Delete}
	*handlers[o.Method] = func(r *request.Request) error {
		e := &exchange{ResponseWriter: r.Response, request: r}
		sent := r.HTTP.Clone(context.WithValue(r.Context(), exchangeKey{}, e))
		sent.Header.Del("Content-Type") // A body is JSON, whatever curl calls it.
		sent.Header.Del("Accept")
		for _, p := range o.Parameters {
			sent.SetPathValue(p.Name, r.Param(p.Name))
		}
		if err := requireNoBody(o, r); err != nil {
			return err
		}
		run(humago.NewContext(o, sent, e))
		return e.err
	}
}

// ServeHTTP completes huma.Adapter. The site's own router serves the routes.
func (t *table) ServeHTTP(w http.ResponseWriter, r *http.Request) { http.NotFound(w, r) }

// exchange is one request within huma. Once it has an error it takes no more writes, as the site's error handler will answer.
type exchange struct {
	http.ResponseWriter
	request *request.Request
	err     error
}

type exchangeKey struct{}

func exchangeOf(ctx context.Context) *exchange { return ctx.Value(exchangeKey{}).(*exchange) }

func (e *exchange) WriteHeader(status int) {
	if e.err == nil {
		e.ResponseWriter.WriteHeader(status)
	}
}

func (e *exchange) Write(data []byte) (int, error) {
	if e.err != nil {
		return len(data), nil
	}
	return e.ResponseWriter.Write(data)
}
