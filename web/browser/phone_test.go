package browser

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/day"
	"pastime/views/ui"
	"pastime/web/webtest"
)

// BenchmarkSlowPhone opens pages for the first time, with a four-times slower CPU and Chromium's "Slow 4G".
// "times" is the largest paint against that of a static copy: the same page and files from memory, with no scripts.
func BenchmarkSlowPhone(b *testing.B) {
	site := newSite(b)
	mina, diary := photographer(b, site)
	static := staticCopy(b, mina)
	for _, page := range [][2]string{{"dashboard", "/"}, {"feed", "/feed?sort=new"}, {"diary", diary}} {
		b.Run(page[0], func(b *testing.B) {
			firstVisit(b, site, mina, static+page[1]) // That fills the copy.
			var paints, ratios, shifts, photos []float64
			for b.Loop() {
				served, copied := firstVisit(b, site, mina, site.URL+page[1]), firstVisit(b, site, mina, static+page[1])
				paints, ratios = append(paints, served.Paint), append(ratios, served.Paint/copied.Paint)
				shifts, photos = append(shifts, served.Shift), append(photos, served.Photos)
			}
			median := func(all []float64) float64 { return slices.Sorted(slices.Values(all))[len(all)/2] }
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(paints), "paint-ms")
			b.ReportMetric(median(ratios), "times")
			b.ReportMetric(slices.Max(shifts), "worst-shift")
			b.ReportMetric(median(photos), "photos")
		})
	}
}

// photographer has three hobbies, and a photo on each of the first one's last twenty days.
func photographer(b *testing.B, site *webtest.Site) (_ *webtest.Client, diary string) {
	b.Helper()
	mina := site.Member("mina")
	today, first := site.Today(mina.Viewer), mina.Post("/hobbies", "name", "Sketching", "audience", "public").ID()
	for _, name := range []string{"Guitar", "Running"} {
		site.RecordEach(mina, mina.Post("/hobbies", "name", name).ID(), day.Range{First: today - 30, Last: today - 1})
	}
	for d := today - 20; d < today; d++ {
		file := webtest.File{Field: "photos", Name: "a.jpg", Data: grainyJPEG(b, uint64(d))}
		mina.Upload(ui.DayPath(first, d), []webtest.File{file}, "_method", "PUT", "note", "A pear and a mug.").Location()
	}
	return mina, ui.HobbyPath(first) + "/diary"
}

// grainyJPEG packs about as well as a photo: its thumbnail takes some 50 KB.
func grainyJPEG(b *testing.B, seed uint64) []byte {
	b.Helper()
	dice, picture := rand.New(rand.NewPCG(seed, 0)), image.NewGray(image.Rect(0, 0, 1600, 1200))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(i%1600/12 + dice.IntN(64))
	}
	var file bytes.Buffer
	require.NoError(b, jpeg.Encode(&file, picture, nil))
	return file.Bytes()
}

var scriptTag = regexp.MustCompile(`<script[^>]*></script>`)

// staticCopy returns the address of a server that asks the site for each thing once.
func staticCopy(b *testing.B, person *webtest.Client) string {
	b.Helper()
	var kept sync.Map
	fetch := func(path string) http.HandlerFunc {
		answer := person.Get(path)
		header, body := http.Header{"Content-Type": answer.Header["Content-Type"]}, bytes.NewBufferString(answer.Body)
		if answer.Header.Get("Content-Type") != "image/jpeg" {
			header.Set("Content-Encoding", "gzip")
			body.Reset()
			packer := gzip.NewWriter(body)
			_, _ = io.WriteString(packer, scriptTag.ReplaceAllString(answer.Body, ""))
			_ = packer.Close()
		}
		return func(w http.ResponseWriter, _ *http.Request) {
			maps.Copy(w.Header(), header)
			_, _ = w.Write(body.Bytes())
		}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		serve, _ := kept.LoadOrStore(r.RequestURI, sync.OnceValue(func() http.HandlerFunc { return fetch(r.RequestURI) }))
		serve.(func() http.HandlerFunc)()(w, r)
	}))
	b.Cleanup(server.Close)
	return server.URL
}

type visit struct{ Paint, Shift, Photos float64 }

// firstVisit has a profile of its own, and reads its figures a second after the pictures in sight have come.
func firstVisit(b *testing.B, site *webtest.Site, person *webtest.Client, address string) visit {
	b.Helper()
	tab := openAs(b, site, person)
	defer tab.do(chromedp.Navigate("about:blank"))
	call(tab, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: 390, Height: 844, DeviceScaleFactor: 2, Mobile: true})
	call(tab, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 4})
	call(tab, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{Latency: 562.5, DownloadThroughput: 180_000, UploadThroughput: 84_375}},
	})
	tab.do(chromedp.Navigate(address))
	tab.until(`[...document.images].every((image) => image.complete || image.getBoundingClientRect().top > innerHeight)`)
	return eval[visit](tab, fmt.Sprintf(`new Promise((resolve) => setTimeout(resolve, 1000)).then(() => {
		const entries = (type) => { const observer = new PerformanceObserver(() => {}); observer.observe({ type, buffered: true }); return observer.takeRecords(); };
		return { Paint: entries("largest-contentful-paint").at(-1).startTime, Shift: entries("layout-shift").reduce((sum, { value }) => sum + value, 0), Photos: %s.length };
	})`, photosLoaded))
}
