package web_test

import (
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/token"
	"pastime/web/webtest"
)

const markup = `"'><x-bad onx=1>\%_`

var badInputs = map[string]string{
	"markup and quotes": markup,
	"a NUL byte":        "a\x00b",
	"invalid UTF-8":     "a\xff\xc3",
	"a huge number":     "99999999999999999999",
	"the largest int64": "9223372036854775807",
	"the least int64":   "-9223372036854775808",
	"overlong text":     strings.Repeat("long", 3000),
}

// form is a request that a page offers, with values that would pass.
type form struct {
	method, path string
	values       url.Values
}

func (f form) send(t *testing.T, c *webtest.Client, what string) {
	t.Helper()
	var answer *webtest.Response
	if f.method == http.MethodGet {
		answer = c.Get(f.path + "?" + f.values.Encode())
	} else {
		answer = c.Do(f.method, f.path, "application/x-www-form-urlencoded", strings.NewReader(f.values.Encode()))
	}
	what = f.method + " " + f.path[:min(len(f.path), 60)] + " with " + what
	assert.Less(t, answer.Status, http.StatusInternalServerError, what)
	if strings.HasPrefix(answer.Header.Get("Content-Type"), "text/html") {
		assert.True(t, utf8.ValidString(answer.Body) && !strings.ContainsRune(answer.Body, 0), "%s is not text", what)
		assert.False(t, strings.Contains(answer.Body, "<x-bad"), "%s is echoed as markup", what)
	}
}

var numbers = regexp.MustCompile(`\d+`)

// formsOn collects one of each kind of form, and of link with a query, on the pages.
func formsOn(c *webtest.Client, pages []string) []form {
	found := map[string]form{}
	for _, address := range pages {
		c.Get(address).Find(`form, a[href*="?"]`).Each(func(_ int, s *goquery.Selection) {
			target, _ := url.Parse(s.AttrOr("action", s.AttrOr("href", address)))
			f := form{strings.ToUpper(s.AttrOr("method", "get")), target.EscapedPath(), target.Query()}
			s.Find("[name]:not([type=file])").Each(func(_ int, field *goquery.Selection) {
				name := field.AttrOr("name", "")
				if _, checked := field.Attr("checked"); checked || !f.values.Has(name) {
					f.values.Set(name, field.AttrOr("value", field.Find("option").AttrOr("value", "")))
				}
				if _, required := field.Attr("required"); (required || name == "name") && f.values.Get(name) == "" {
					f.values.Set(name, "something")
				}
			})
			// Deletions sort last, as they use the scene up.
			found[strings.Join(append([]string{strings.Replace(f.values.Get("_method"), "DELETE", "~", 1), f.method,
				numbers.ReplaceAllString(f.path, "")}, slices.Sorted(maps.Keys(f.values))...), " ")] = f
		})
	}
	var forms []form
	for _, kind := range slices.Sorted(maps.Keys(found)) {
		if found[kind].path != "/logout" {
			forms = append(forms, found[kind])
		}
	}
	return forms
}

func TestBadInputInAnyOneFieldIsRefusedOrStaysText(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	tour := site.Tour()
	for _, c := range []*webtest.Client{site.Visitor(), tour.Admin} {
		forms := formsOn(c, tour.Pages(c))
		require.Greater(t, len(forms), 8)
		for _, f := range forms {
			for name := range f.values {
				for what, input := range badInputs {
					changed := form{f.method, f.path, maps.Clone(f.values)}
					changed.values.Set(name, input)
					if name != "_method" {
						changed.send(t, c, what+" as "+name)
					}
				}
			}
		}
	}
}

// fieldNames finds every field that a handler reads, whether or not a page offers it.
func fieldNames(t *testing.T) (names []string) {
	t.Helper()
	read := regexp.MustCompile(`(?:r\.(?:Value|Text|Bool|Number\w*|IDFields?|\w*Date|Month|Form\.Get)\(|\(r, |asked\.Get\()"(\w+)"`)
	sources, err := fs.Glob(os.DirFS("."), "*.go")
	require.NoError(t, err)
	areas, err := fs.Glob(os.DirFS("."), "*/*.go")
	require.NoError(t, err)
	for _, name := range append(sources, areas...) {
		source, err := os.ReadFile(name)
		require.NoError(t, err)
		for _, match := range read.FindAllSubmatch(source, -1) {
			names = append(names, string(match[1]))
		}
	}
	require.Greater(t, len(names), 50)
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func TestBadInputInEveryParameterOfEveryRouteIsRefusedOrStaysText(t *testing.T) {
	t.Parallel()
	site, names := webtest.New(t), fieldNames(t)
	tour := site.Tour()
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete} {
		for _, route := range site.Web().Routes {
			if route.Handler(method) == nil || route.Path == "/events" {
				continue
			}
			c := site.As(tour.Admin.Viewer)
			if strings.HasPrefix(route.Path, "/api/") {
				c = site.Program(tour.Admin.Viewer, token.Write)
			}
			for what, input := range badInputs {
				for _, parameter := range regexp.MustCompile(`:\w+`).FindAllString(route.Path, -1) {
					form{method, tour.Path(strings.Replace(route.Path, parameter, url.PathEscape(input), 1)), nil}.send(t, c, what)
				}
				if strings.HasPrefix(route.Path, "/api/") { // Its own tests try the fields that its document names.
					continue
				}
				all := url.Values{}
				for _, name := range names {
					all.Set(name, input[:min(len(input), 500)]) // Together they must fit in an address.
				}
				form{method, tour.Path(route.Path), all}.send(t, c, what+" in every field")
			}
		}
	}
}

func TestStoredMarkupStaysTextOnEveryPage(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	tour := site.Tour()
	for table, columns := range map[string][]string{
		"accounts": {"name", "bio", "email"}, "hobbies": {"name", "purpose", "unit"}, "records": {"note", "activity"}, "activities": {"name"},
		"comments": {"body"}, "photos": {"alt"}, "coach_ideas": {"activity", "why"}, "reports": {"detail"}, "imports": {"name"}, "devices": {"label"},
		"clubs": {"name", "description", "notice"}, "challenges": {"name", "unit"}, "challenge_parts": {"club", "name"},
		"tokens": {"name"}, "site": {"name", "about", "rules"},
	} {
		for _, column := range columns {
			site.Env.Exec(t, "UPDATE "+table+" SET "+column+" = $1", markup)
		}
	}
	site.Env.Exec(t, `UPDATE challenges SET prompts = ARRAY[$1, $1]`, markup)
	site.Env.Exec(t, `UPDATE webhook_deliveries SET event = jsonb_set(event, '{data,text}', to_jsonb($1::text))`, markup)
	require.NoError(t, site.About.Refresh(t.Context()))
	site.Env.EmptyRedis(t)
	site.Settle()
	tour.Admin = site.As(tour.Admin.Viewer)

	for _, language := range []string{"en", "ko"} { // The client also fails on a missing message.
		tour.Admin.Post("/settings", "language", language).Location()
		pages := tour.Pages(tour.Admin)
		require.Greater(t, len(pages), 30)
		for _, address := range pages {
			assert.False(t, tour.Admin.Get(address).Has("x-bad, [onx]"), address)
		}
	}
}
