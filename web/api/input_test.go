package api_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

func TestARefusalNamesItsFieldAndSavesNothing(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	for _, c := range []struct {
		method, path, body string
		status             int
		field, says        string
	}{
		{"PUT", s.today, `{"minuts": 5}`, 422, "minuts", "no field called “minuts”"},
		{"PUT", s.today, `{"minutes": "five"}`, 422, "minutes", "expected integer"},
		{"PUT", s.today, `{"Minutes": 5}`, 422, "Minutes", "no field"},
		{"PUT", s.today, `{"minutes": 1e30}`, 422, "minutes", "too large"},
		{"PUT", s.today, `{"version": "1"}`, 422, "version", "as you got it"},
		{"PUT", s.today, `{"minutes": 1441}`, 422, "minutes", "1440 or less"},
		{"PUT", s.today, `{"amount": 5.2001}`, 422, "amount", "decimal"},
		{"PUT", s.today, `{"audience": "all"}`, 422, "audience", "private, friends, public"},
		{"PUT", s.today, `{"clubs": [7]}`, 422, "clubs", "club"},
		{"PUT", s.today, `{"note": "a\u0000"}`, 422, "note", "not text"},
		{"PUT", s.today, "{\"note\": \"caf\xe9\"}", 422, "", "not UTF-8"},
		{"PUT", s.today, `minutes=5`, 422, "", "JSON object"},
		{"PUT", s.today, `[]`, 422, "", "JSON object"},
		{"PUT", s.today, `{"note": "` + strings.Repeat("a", 1<<20) + `"}`, 413, "", "1 MB"},
		{"PUT", s.today + "?minutes=5", "", 422, "minutes", "no field"},
		{"PUT", s.hobby + "/days/2026-03-12", "", 422, "day", "yet"},
		{"PUT", s.hobby + "/days/2026-02-30", "", 422, "day", "a date"},
		{"POST", s.today + "/additions", `{}`, 422, "minutes", "want to add"},
		{"POST", s.today + "/photos", `{}`, 422, "photos", "multipart"},
		{"DELETE", s.hobby + "/timer", `{"minutes": 5}`, 422, "minutes", "no field"},
		{"PUT", s.hobby, `{"weekdays": ["mon"], "per_month": 3}`, 422, "per_month", ""},
		{"PUT", s.hobby, `{"weekdays": []}`, 422, "weekdays", ""},
		{"PUT", s.hobby, `{"pause": {"first": "2026-03-20"}}`, 422, "pause.last", "required"},
		{"POST", "/api/v1/clubs", `{}`, 422, "name", "required"},
		{"GET", "/api/v1/feed?sort=best", "", 422, "sort", "hot, new"},
		{"GET", "/api/v1/feed?after=x", "", 422, "after", "next"},
		{"GET", "/api/v1/hobbies/x", "", 404, "", "does not exist"},
		{"GET", "/api/v2/today", "", 404, "", "does not exist"},
		{"POST", s.today, "", 405, "", ""},
		{"PATCH", s.today, "", 405, "", ""},
	} {
		answer := s.program.JSON(c.method, c.path, c.body)
		assert.Equal(t, c.field, answer.Problem(c.status), answer.Body)
		assert.Contains(t, answer.At("detail").Str, c.says)
	}
	assert.Zero(t, s.Env.Count(t, `SELECT count(*) FROM records`))

	s.mina.Post("/settings", "language", "ko").Location()
	assert.Regexp(t, `[가-힣]`, s.program.JSON("PUT", s.today, `{"minuts": 5}`).At("detail").Str)
}

func TestABodyIsReadHoweverItsSenderLabelsOrSavesIt(t *testing.T) {
	t.Parallel()
	s := newScene(t)

	answer := s.program.With("Accept", "text/html").Do("PUT", s.today, "application/x-www-form-urlencoded", strings.NewReader("\uFEFF"+`{"note": "기타 <b>", "sticker": null, "minutes": 15.0}`))

	assert.JSONEq(t, `["기타 <b>", 15]`, answer.OK().At("[note,minutes]").Raw)
	assert.Equal(t, "application/json", answer.Header.Get("Content-Type"))
}

var badValues = []string{
	`"\"'><x-bad>\\%_"`, `"a\u0000b"`, `"\ud800"`, `""`, `"` + strings.Repeat("long", 3000) + `"`, `"0001-01-01"`, `"9999-12-31"`,
	`0`, `-1`, `1e300`, `0.0001`, `9223372036854775807`, `-9223372036854775808`, `true`, `[]`, `[0]`, `[-1, 9223372036854775807]`, `[null]`, `{}`,
	`{"first": "0001-01-01", "last": "9999-12-31"}`, `{"first": "2026-03-20", "last": "2026-03-01"}`,
}

func TestBadInputInEveryFieldThatTheDocumentNamesIsRefusedOrStaysText(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.Comment(s.mina.Viewer, s.Record(s.mina.Viewer, s.hobbyID, s.Today(s.mina.Viewer), "Scales"), 0, "First")
	s.Club(s.mina.Viewer, "Strings")
	document, tried := s.Visitor().Get("/api/v1/openapi.json").OK(), 0
	places := strings.NewReplacer("{id}", "1", "{day}", "today", "{username}", "mina", "{token}", "A")

	for path, methods := range document.At("paths").Map() {
		for method, operation := range methods.Map() {
			send := func(address, body string) {
				answer := s.program.JSON(strings.ToUpper(method), address, body)
				require.Less(t, answer.Status, 500, "%s %.200s with %.100s", method, address, body)
				require.True(t, answer.Status == 204 || gjson.Valid(answer.Body), "%s %.200s with %.100s", method, address, body)
				tried++
			}
			schema := operation.Get(`requestBody.content.application/json.schema.$ref`).Str
			fields := document.At(strings.ReplaceAll(strings.TrimPrefix(schema, "#/"), "/", ".") + ".properties").Map()
			for _, value := range badValues {
				for name := range fields {
					send(places.Replace(path), fmt.Sprintf(`{%q: %s}`, name, value))
				}
				plain := url.QueryEscape(gjson.Parse(value).String()) + "%FF"[:len(value)%2*3]
				for _, name := range operation.Get(`parameters.#(in=="query")#.name`).Array() {
					send(places.Replace(path)+"?"+name.Str+"="+plain, "")
				}
			}
		}
	}
	assert.Greater(t, tried, 1000)
}
