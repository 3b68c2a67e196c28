package backup_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/day"
	"pastime/internal/platform/picture/picturetest"
	"pastime/web/webtest"
)

// player sends a script's requests to a site. A request is a line:
//
//	WHO METHOD PATH [FIELD=VALUE&...] [> NAME]
//
// {NAME} is where a named request led, {NAME.id} the last id in that, and {3} Mina's date three days ago.
// The value @picture is an upload. An answer is indented below its request.
type player struct {
	t        *testing.T
	site     *webtest.Site
	now      time.Time
	places   map[string]string
	browsers map[string]*webtest.Client
}

func newPlayer(t *testing.T, site *webtest.Site, now time.Time, places map[string]string) player {
	t.Helper()
	return player{t, site, now, places, map[string]*webtest.Client{}}
}

func (p player) browser(who string) *webtest.Client {
	if p.browsers[who] == nil {
		p.browsers[who] = p.site.Visitor()
	}
	return p.browsers[who]
}

// play returns the script with this site's answers in place of those that it had.
func (p player) play(script string) string {
	p.t.Helper()
	var played strings.Builder
	for line := range strings.Lines(script) {
		if strings.HasPrefix(line, "\t") {
			continue
		}
		played.WriteString(line)
		if line != "\n" && line[0] != '#' {
			played.WriteString(describe(p.send(strings.TrimSpace(line))))
		}
	}
	return played.String()
}

var (
	blank  = regexp.MustCompile(`{[^}]+}`)
	lastID = regexp.MustCompile(`\d+$`)
)

func (p player) send(line string) (answer *webtest.Response) {
	p.t.Helper()
	line, name, named := strings.Cut(line, " > ")
	parts := strings.SplitN(blank.ReplaceAllStringFunc(line, p.fill)+" ", " ", 4)
	who, method, path := p.browser(parts[0]), parts[1], parts[2]
	form, err := url.ParseQuery(strings.TrimSpace(parts[3]))
	require.NoError(p.t, err)
	var fields []string
	var files []webtest.File
	for field := range form {
		if value := form.Get(field); value == "@picture" {
			files = append(files, webtest.File{Field: field, Name: "a.jpg", Data: picturetest.JPEG(p.t, 24, 16)})
		} else {
			fields = append(fields, field, value)
		}
	}
	if files != nil {
		answer = who.Upload(path, files, append(fields, "_method", method)...)
	} else {
		answer = who.Send(method, path, fields...)
	}
	if named {
		p.places[name], p.places[name+".id"] = answer.Location(), lastID.FindString(answer.Location())
	}
	return answer
}

func (p player) fill(blank string) string {
	name := strings.Trim(blank, "{}")
	if ago, err := strconv.Atoi(name); err == nil {
		const minasOffset = (9 - 4) * time.Hour // Her day starts at 4 in Seoul.
		return (day.Of(p.now.UTC().Add(minasOffset)) - day.Date(ago)).String()
	}
	require.Contains(p.t, p.places, name)
	return p.places[name]
}

// The marks that the release documented.
var marks = strings.Fields(`record reactions reacted hobby done stickers streak today comment notification suggestion
	quota-left recent hobby-card unread`)

// describe returns an answer's status, the path that it leads to, a picture's digest, and a page's marks.
// Those are sorted, as the design is free to change.
func describe(answer *webtest.Response) string {
	target, _ := url.Parse(answer.Header.Get("Location")) // The site wrote it.
	var lines []string
	if strings.HasPrefix(answer.Header.Get("Content-Type"), "image/") {
		lines = append(lines, fmt.Sprintf("\t%x\n", sha256.Sum256([]byte(answer.Body))))
	}
	answer.Find("*").Each(func(_ int, element *goquery.Selection) {
		var found []string
		for _, mark := range marks {
			if value, has := element.Attr("data-" + mark); has {
				found = append(found, mark+"="+value)
			}
		}
		if found != nil && answer.Status == http.StatusOK {
			lines = append(lines, "\t"+strings.Join(found, " ")+"\n")
		}
	})
	slices.Sort(lines)
	return "\t" + strings.TrimSpace(fmt.Sprint(answer.Status, " ", target.Path)) + "\n" + strings.Join(lines, "")
}
