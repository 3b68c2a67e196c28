package browser

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/web/webtest"
)

// A wait gives up after this long. It ends a stuck test; it is no measure of speed.
const timeout = 45 * time.Second

var refusedRequest = regexp.MustCompile(`^(Response Status Error Code |htmx:(afterRequest|sendError|sendAbort|timeout))`)

// reportRepeatedIDs runs in every page, once it has loaded and after every swap.
const reportRepeatedIDs = `
	for (const event of ["DOMContentLoaded", "htmx:afterSwap", "htmx:afterSettle"]) document.addEventListener(event, () => {
		const ids = [...document.querySelectorAll("[id]")].map((element) => element.getAttribute("id"));
		const repeated = ids.filter((id, i) => ids.indexOf(id) !== i);
		if (repeated.length) console.error("ids appear twice at " + location.href + ": " + repeated);
	})`

// tab is a phone-sized browser. Its test fails if the console shows an error or a CSP report, or if an id appears twice.
type tab struct {
	t    testing.TB
	ctx  context.Context
	site *webtest.Site
}

// newSite returns a site whose clock runs and whose ranking follows it.
func newSite(tb testing.TB) *webtest.Site {
	tb.Helper()
	site := webtest.New(tb)
	site.Env.Clock.Flow()
	site.RunInBackground()
	return site
}

func open(tb testing.TB, site *webtest.Site) *tab {
	tb.Helper()
	browser, err := chromium()
	require.NoError(tb, err, "`make test` installs Chromium")
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	require.NoError(tb, chromedp.Do(ctx, chromedp.EmulateViewport(390, 844)))

	var reading sync.WaitGroup
	console := chromedp.Console(ctx)
	reading.Go(func() {
		for message, err := range console {
			// A refused request is logged too, and the tests make those on purpose.
			if err == nil && message.Source != "network" && !refusedRequest.MatchString(message.Text) {
				assert.False(tb, message.IsException() || message.Type == chromedp.ConsoleError, message.String())
			}
		}
	})
	tb.Cleanup(func() {
		closeTab()
		reading.Wait()
	})
	b := &tab{t: tb, ctx: ctx, site: site}
	b.beforeEachPage(reportRepeatedIDs)
	return b
}

// openAs returns a tab with the cookies of a signed-in client.
func openAs(tb testing.TB, site *webtest.Site, person *webtest.Client) *tab {
	tb.Helper()
	b := open(tb, site)
	b.become(person)
	return b
}

func (b *tab) become(person *webtest.Client) {
	b.t.Helper()
	for _, name := range []string{"pastime_session", "pastime_refresh"} {
		call(b, network.SetCookie, network.SetCookieParams{Name: name, Value: person.Cookie(name), URL: b.site.URL})
	}
}

func (b *tab) beforeEachPage(script string) {
	b.t.Helper()
	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// offline switches Chromium's offline mode. That leaves the service worker online, so the site goes out of reach too.
func (b *tab) offline(is bool) {
	b.t.Helper()
	b.site.OutOfReach.Store(is)
	call(b, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{Offline: is, DownloadThroughput: -1, UploadThroughput: -1}},
	})
	call(b, network.OverrideNetworkState, network.OverrideNetworkStateParams{Offline: is, DownloadThroughput: -1, UploadThroughput: -1})
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, command, params)
	require.NoError(b.t, err)
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, timeout)
	defer cancel()
	require.NoError(b.t, chromedp.Do(ctx, steps...))
}

func (b *tab) visit(path string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.site.URL + path))
}

// click presses an element once htmx has taken the page in hand.
func (b *tab) click(selector string) {
	b.t.Helper()
	b.sees(selector)
	eval[bool](b, fmt.Sprintf(`!document.querySelector(%q).scrollIntoView({block: "center"})`, selector))
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b *tab) write(selector, text string) {
	b.t.Helper()
	b.sees(selector)
	b.do(chromedp.SendKeys(chromedp.CSS(selector), text))
}

// sees waits for an element, on a page that has settled.
func (b *tab) sees(selector string) {
	b.t.Helper()
	b.until(`document.readyState === "complete" && !document.querySelector(".htmx-settling, .htmx-added") && ` +
		`!!document.querySelector(` + strconv.Quote(selector) + `)`)
}

// reads waits for an element to hold a text.
func (b *tab) reads(selector, text string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`[...document.querySelectorAll(%q)].some(e => (e.matches("input, textarea") ? e.value : e.innerText).includes(%q))`, selector, text))
}

// until waits for a condition. It asks afresh each time, so it outlasts a change of page.
func (b *tab) until(condition string) {
	b.t.Helper()
	holds := assert.Eventually(b.t, func() bool {
		holds, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](condition, chromedp.EvalAwaitPromise))
		return holds && err == nil
	}, timeout, 25*time.Millisecond, condition)
	if !holds {
		b.t.Fatal(eval[string](b, `location.href + "\n" + document.body.innerText`))
	}
}

func eval[T any](b *tab, script string) T {
	b.t.Helper()
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	require.NoError(b.t, err)
	return result
}
