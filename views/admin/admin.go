// Package admin draws the pages from which the site is run.
package admin

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"pastime/internal/card"
	"pastime/internal/platform/day"
	"pastime/internal/platform/text"
	"pastime/views/messages"
	"pastime/views/ui"
)

// The sections' addresses.
const (
	StartPath    = "/admin"
	RankingPath  = "/admin/ranking"
	KeywordsPath = "/admin/keywords"
	ViewsPath    = "/admin/views"
	ReportsPath  = "/admin/reports"
	AccountsPath = "/admin/accounts"
	ClubsPath    = "/admin/clubs"
	JobsPath     = "/admin/jobs"
	RedisPath    = "/admin/redis"
	LogPath      = "/admin/log"
)

var sections = []string{StartPath, RankingPath, KeywordsPath, ViewsPath, ReportsPath, AccountsPath, ClubsPath, JobsPath, RedisPath, LogPath}

// ScorePath returns the address at which a record's score is explained.
func ScorePath(id int64) string { return RankingPath + "/" + ui.Number(id) }

// Days is the day that a page is about, on the site's calendar.
type Days struct{ Chosen, Today day.Date }

// query is the chosen day for an address, which stays live by not naming today.
func (d Days) query() string {
	if d.Chosen == d.Today {
		return ""
	}
	return d.Chosen.String()
}

// Cards holds those of a page's records that are public now.
type Cards map[int64]card.Card

const titleLength = 60

func (c Cards) title(p *ui.Page, id int64) string {
	card, ok := c[id]
	if !ok {
		return p.With("admin.not_public", messages.Args{Value: ui.Number(id)})
	}
	return text.Excerpt(strings.Join(strings.Fields(cmp.Or(card.Note, card.Activity, card.Hobby)), " "), titleLength)
}

// grouped writes a count with commas, as both languages do.
func grouped[N int | int64](n N) string {
	digits := ui.Number(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

const noFigure = "–"

func percent(part, whole int) string {
	if whole == 0 {
		return noFigure
	}
	return ui.Number(100*part/whole) + "%"
}

func megabytes(bytes int64) string { return fmt.Sprintf("%.1f MB", float64(bytes)/(1<<20)) }

func duration(p *ui.Page, d time.Duration) string {
	switch {
	case d < 100*time.Millisecond:
		return ui.Number(d.Milliseconds()) + " ms"
	case d < 2*time.Minute:
		return p.With("admin.seconds", messages.Args{Value: fmt.Sprintf("%.1f", d.Seconds())})
	}
	return p.Minutes(int(d.Minutes()))
}

// undoIf returns the method that takes a state away if it holds, and otherwise the one that sets it.
func undoIf(holds bool) string { return ui.Either(holds, "DELETE", "PUT") }
