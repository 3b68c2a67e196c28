package web_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/demo"
	"pastime/internal/platform/day"
	"pastime/web/webtest"
)

// BenchmarkTenYears sets each page of an account with ten years of daily records against the same page of one with a month.
// The site also has the demo's ordinary accounts, as PostgreSQL plans for the usual hobby.
// The two are asked for in turn, on one site, and "times" is the ratio.
func BenchmarkTenYears(b *testing.B) {
	for _, hobbies := range []int{1, 3, 12} {
		site := webtest.New(b)
		site.Env.Clock.Set(time.Date(2026, 12, 31, 12, 0, 0, 0, time.UTC))
		_, err := demo.Seed(b.Context(), site.DB, demo.Options{Accounts: 1000, Now: site.Now()})
		require.NoError(b, err)
		month, decade := keeperOf(b, site, "month", hobbies, 31), keeperOf(b, site, "decade", hobbies, 3653)
		site.Env.Exec(b, "VACUUM ANALYZE")
		for _, page := range []string{"/:hobby", "/:hobby/diary?photos=1", "/:hobby/stats", "/review/2026-12", "/review/2026"} {
			b.Run(fmt.Sprint(hobbies, " hobbies ", strings.ReplaceAll(page, "/", " ")), func(b *testing.B) {
				var short, long time.Duration
				for b.Loop() {
					short, long = short+month.time(b, page), long+decade.time(b, page)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(long.Seconds()*1000/float64(b.N), "ms")
				b.ReportMetric(long.Seconds()/short.Seconds(), "times")
			})
		}
	}
}

type keeper struct {
	*webtest.Client
	hobby string // the address of one
}

// keeperOf records every day of each hobby up to today. Every tenth record has a photo and a reaction.
func keeperOf(b *testing.B, site *webtest.Site, name string, hobbies int, days day.Date) keeper {
	b.Helper()
	k, fan := keeper{Client: site.Member(name)}, site.Person(name+"fan")
	today := site.Today(k.Viewer)
	for i := range hobbies {
		created := k.Post("/hobbies", "name", fmt.Sprint("Hobby ", i), "unit", "km")
		k.hobby = created.Location()
		site.RecordEach(k.Client, created.ID(), day.Range{First: today - days + 1, Last: today})
	}
	site.Env.Exec(b, `
		WITH tenth AS (SELECT id FROM records WHERE account_id = $1 AND id % 10 = 0),
		pictured AS (INSERT INTO photos (record_id, name, digest, width, height, alt) SELECT id, id, '', 4, 3, '' FROM tenth)
		INSERT INTO reactions (record_id, account_id, kind, created_at) SELECT id, $2, 1, $3 FROM tenth`, k.ID, fan.ID, site.Now())
	return k
}

// time does not parse the page, which would hide the site's share.
func (k keeper) time(b *testing.B, page string) time.Duration {
	b.Helper()
	start := time.Now()
	answer := k.Open(http.MethodGet, strings.Replace(page, "/:hobby", k.hobby, 1), "", nil)
	defer answer.Body.Close()
	_, err := io.Copy(io.Discard, answer.Body)
	require.NoError(b, err)
	require.Equal(b, http.StatusOK, answer.StatusCode)
	return time.Since(start)
}
