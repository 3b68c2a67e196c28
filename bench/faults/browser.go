package main

import (
	"context"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"
)

// browser is a cookie jar. Cookies ignore ports, so it is signed in on both sites, as behind a proxy.
type browser struct{ http.Client }

var direct = &http.Transport{MaxIdleConnsPerHost: 32} // through no proxy

func newBrowser() *browser {
	jar, _ := cookiejar.New(nil) // It has no options to refuse.
	return &browser{http.Client{
		Jar: jar, Transport: direct,
		Timeout:       25 * time.Second, // past the site's own, so that no abandoned write lands after a later one
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// answer is a response. Its status is 0 if none arrived.
type answer struct {
	status         int
	location, body string
}

func (a answer) signedOut() bool { return strings.HasPrefix(a.location, "/login") }

func (a answer) acknowledged() bool { return a.status == http.StatusSeeOther && !a.signedOut() }

// refused reports the two ways in which a site may fail during a fault.
func (a answer) refused() bool { return a.status == 0 || a.status == http.StatusServiceUnavailable }

// id returns the number that ends the location.
func (a answer) id() int64 {
	id, _ := strconv.ParseInt(path.Base(a.location), 10, 64) // Nonsense gives 0, which fails the checks.
	return id
}

// send sends a form, whose fields are pairs of names and values.
func (b *browser) send(ctx context.Context, addr, method, path string, fields ...string) answer {
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	request, err := http.NewRequestWithContext(ctx, method, "http://"+addr+path, strings.NewReader(form.Encode()))
	if err != nil {
		return answer{}
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := b.Do(request)
	if err != nil {
		return answer{}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return answer{}
	}
	return answer{response.StatusCode, response.Header.Get("Location"), string(body)}
}

// withOnly returns a new browser that has one of this one's cookies.
func (b *browser) withOnly(name, addr string) *browser {
	other, site := newBrowser(), &url.URL{Scheme: "http", Host: addr}
	for _, cookie := range b.Jar.Cookies(site) {
		if cookie.Name == name {
			other.Jar.SetCookies(site, []*http.Cookie{cookie})
		}
	}
	return other
}
