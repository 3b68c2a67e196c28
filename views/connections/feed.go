package connections

import (
	"fmt"
	"strings"

	ics "github.com/arran4/golang-ical"

	"pastime/internal/calendar"
	"pastime/internal/platform/day"
	"pastime/internal/platform/text"
	"pastime/views/messages"
	"pastime/views/ui"
)

const refreshEvery = "PT1H"

// Feed writes a calendar in its owner's language. Each event takes whole days, and leaves its person free.
func Feed(p *ui.Page, f calendar.Feed) string {
	words, feed := messages.In(f.Owner.Language), ics.NewCalendarFor("Pastime")
	feed.SetName(text.Printable(p.Site.Name() + " · " + f.Owner.Name))
	feed.SetRefreshInterval(refreshEvery)
	feed.SetXPublishedTTL(refreshEvery)
	_, host, _ := strings.Cut(p.SiteURL, "://")

	add := func(id string, days day.Range, summary, detail, path string) {
		e := feed.AddEvent(id + "@" + host)
		e.SetDtStampTime(p.Now)
		e.SetAllDayStartAt(days.First.Time())
		e.SetAllDayEndAt((days.Last + 1).Time())
		e.SetSummary(summary)
		e.SetDescription(strings.TrimSpace(detail + "\n" + p.SiteURL + path)) // Few apps show the URL property.
		e.SetTimeTransparency(ics.TransparencyTransparent)
	}
	for _, r := range f.Recorded {
		add(fmt.Sprint("record-", r.ID), day.Range{First: r.Day, Last: r.Day},
			words.Named("ical.recorded", text.Printable(r.Hobby)), words.Effort(r.Amount, text.Printable(r.Unit), r.Minutes), ui.RecordPath(r.ID))
	}
	for _, d := range f.Due {
		add(fmt.Sprint("due-", d.HobbyID, "-", d.Last), d.Range,
			words.With("ical.due_"+string(d.Span), messages.Args{Name: text.Printable(d.Hobby), N: d.Left}), "", ui.HobbyPath(d.HobbyID))
	}
	for _, c := range f.Challenges {
		add(fmt.Sprint("challenge-", c.ID), c.Range,
			words.With("ical.challenge", messages.Args{Name: text.Printable(c.Name), Value: text.Printable(c.Club)}), "", ui.ChallengePath(c.ID))
	}
	return feed.Serialize(ics.WithNewLineWindows) // The library's default is the system's line end, and the format's is CRLF.
}
