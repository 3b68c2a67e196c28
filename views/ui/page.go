// Package ui is what every page is made of: the layout, form controls, stickers and cards.
// A view gets plain data: it calls no service and reads no clock.
package ui

import (
	"time"

	"github.com/a-h/templ"

	"pastime/internal/about"
	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/views/messages"
)

// Locale is what words depend on. It names nobody, so kept HTML may use it.
type Locale struct {
	*messages.Catalogue
	MembersOnly bool // Reading takes an account.
}

// Page is what every view knows: who is reading, in which language, and when.
type Page struct {
	Locale
	Viewer     account.Viewer
	Device     int64 // that they are signed in on
	Badge      hobby.Badge
	Categories []hobby.Category // in the order of the viewer's tabs
	Timers     []hobby.Timer    // that are running
	Unread     int              // notifications
	Calendar   day.Calendar
	Now        time.Time
	Today      day.Date
	Path       string // the local address of the page, with its query
	SiteURL    string // the public address
	Site       about.Heading
	OpenSignUp bool // Anyone may sign up.
	Kind       PageKind

	// Only whole pages have these.
	Identified bool    // The Viewer is known, and not merely missing because a server failed.
	Notice     string  // the id of a message about what the last request did
	Preview    Preview // zero unless anyone may read the page
}

// Preview is what a chat or another site may show of a link to a page. Its picture is at the Path's /preview.
type Preview struct{ Title, Description, Path string }

// PageKind tells static/files/pages.js what to do with a page that has grown out of date.
type PageKind string

// The kinds of page.
const (
	Current PageKind = "current" // is drawn afresh
	List    PageKind = "list"    // stays, so that its reader keeps their place
	Answer  PageKind = "answer"  // answered a form, and cannot be asked for again
	Offline PageKind = "offline" // is a copy that the device keeps, for when there is no signal
)

func (p *Page) bodyMarks() templ.OrderedAttributes {
	marks := templ.OrderedAttributes{
		{Key: "data-page", Value: string(p.Kind)},
		{Key: "data-signed-out", Value: p.Notice == "notice.signed_out" || p.Notice == "notice.account_deleted"},
	}
	if !p.Identified {
		return marks
	}
	return append(marks, templ.OrderedAttributes{{Key: "data-viewer", Value: BlankZero(p.Viewer.ID)}, {Key: "data-sign-in", Value: BlankZero(p.Device)}}...)
}

// Public words a message about what is public. On a site for members only, it has a version that says so.
func (l Locale) Public(id string) string {
	if members := id + "_members"; l.MembersOnly && l.Has(members) {
		return l.T(members)
	}
	return l.T(id)
}

// Age returns how long before this request something happened.
func (p *Page) Age(t time.Time) messages.Age { return messages.AgeOf(t, p.Now, p.Calendar, p.Today) }

// LongDate writes a date with its weekday.
func (p *Page) LongDate(d day.Date) string { return p.Date(d, p.Today) }

// Moment writes a time on the viewer's own clock.
func (p *Page) Moment(t time.Time) string {
	t = t.In(p.Calendar.Zone)
	return p.ShortDate(day.Of(t), p.Today) + " " + t.Format("15:04")
}
