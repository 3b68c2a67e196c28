package share

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"pastime/internal/card"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/text"
	"pastime/internal/progress"
	"pastime/internal/review"
	"pastime/views/messages"
	"pastime/views/ui"
)

// Poster is a picture to save or pass on: stickers or a photo, over a title, a text and some figures.
type Poster struct {
	Path            string // of what it shows
	Title, Subtitle string
	Text            string
	Figures         []Figure
	Colour          hobby.Colour
	Stickers        []Sticker
	InWeeks         bool  // The Stickers are a board or a calendar, seven to a row.
	Photo           int64 // its id; 0 if there is none
}

// Figure is a number with its label.
type Figure struct{ Value, Label string }

// Sticker is one on a poster. One with no character is an empty place, or with no colour either a gap.
type Sticker struct {
	ui.Look
	Colour hobby.Colour
}

// OfRecord returns a record's poster.
func OfRecord(p *ui.Page, c card.Card) Poster {
	poster := Poster{
		Path: ui.RecordPath(c.ID), Colour: c.Colour, Stickers: []Sticker{{ui.CardLook(c.Content), c.Colour}},
		Title:    ui.RecordTitle(p.Locale, c.Content),
		Subtitle: ui.Dotted(fullDate(p, c.Day), p.Effort(c.Amount, c.Unit, c.Minutes)), Text: cmp.Or(c.Note, c.Activity),
	}
	if len(c.Photos()) > 0 {
		poster.Photo = c.Photos()[0].ID
	}
	return poster
}

// OfCard returns a hobby card's poster.
func OfCard(p *ui.Page, c progress.HobbyCard) Poster {
	own, star := Sticker{ui.Look{Character: c.Character, Face: "joyful", Day: c.Earned}, c.Colour}, Sticker{Look: ui.Look{Character: ui.Star, Face: "joyful", Day: c.Earned + 1}}
	poster := Poster{
		Path: ui.HobbyPath(c.HobbyID), Colour: c.Colour, Stickers: []Sticker{star, own}, Photo: c.Cover.ID,
		Title: p.With("share.card", messages.Args{N: c.Days, Name: c.Hobby}), Subtitle: fullDate(p, c.Earned),
		Text: ui.When(c.Favourite != "", p.Named("goal.favourite", c.Favourite)),
	}
	poster.add(ui.Number(c.Days), p.N("figure.stickers", c.Days))
	poster.add(p.Effort(c.Amount, c.Unit, 0), p.T("figure.amount"))
	poster.add(p.Effort(0, "", c.Minutes), p.T("figure.time"))
	return poster
}

// OfBoard returns the poster of the page of a board that an overview has.
func OfBoard(p *ui.Page, o progress.Overview) Poster {
	h := o.Hobby
	poster := Poster{
		Path: ui.HobbyPath(h.ID), Colour: h.Colour, Stickers: make([]Sticker, progress.BoardSize), InWeeks: true, Title: h.Name,
		Subtitle: strings.Join(slices.Compact([]string{fullDate(p, o.Board[0].Day), fullDate(p, o.Board[len(o.Board)-1].Day)}), " – "),
	}
	for i := range poster.Stickers {
		if poster.Stickers[i].Colour = h.Colour; i < len(o.Board) {
			poster.Stickers[i].Look = ui.LookOf(h.Character(), o.Board[i])
		}
	}
	poster.add(ui.Number(o.Stickers), p.N("share.stickers_in_all", o.Stickers))
	poster.add(ui.When(o.Best.In(o.Streak.Span) > 1, p.Count(o.Streak.Span, o.Best.In(o.Streak.Span))), p.T("share.best"))
	poster.add(cmp.Or(p.Effort(o.Amount, h.Unit, 0), p.Effort(0, "", o.Minutes)), p.T("figure.amount"))
	return poster
}

// OfReview returns the poster of a review that has records: a month's calendar, or a year's characters.
func OfReview(p *ui.Page, r review.Review) Poster {
	poster := Poster{
		Path: ui.ReviewPath(r.Period), Colour: r.Hobbies[0].Colour, InWeeks: r.Span == day.Month,
		Title: p.Period(r.Span, r.Period.First, 0),
	}
	for _, h := range r.Hobbies[:min(len(r.Hobbies), mostInFan)] {
		poster.Subtitle = ui.Dotted(poster.Subtitle, text.Isolated(h.Name))
		poster.Stickers = append(poster.Stickers, Sticker{ui.Look{Character: h.Character(), Face: "joyful", Day: h.Days[0]}, h.Colour})
	}
	if poster.InWeeks {
		poster.Stickers = calendar(p, r)
	}
	poster.add(ui.Number(r.Total.Days), p.N("aside.days", r.Total.Days))
	poster.add(ui.Number(r.Total.Stickers), p.N("figure.stickers", r.Total.Stickers))
	if only, leads := r.Measured(); leads {
		poster.add(p.Amount(only.Sum.Amount, only.Unit), p.T("figure.amount"))
	} else {
		poster.add(p.Effort(0, "", r.Total.Minutes), p.T("figure.time"))
	}
	return poster
}

// calendar gives each day the character of its rarest hobby, so that all of them show.
func calendar(p *ui.Page, r review.Review) []Sticker {
	stickers := make([]Sticker, r.Period.First-r.Period.First.Week(p.Viewer.WeekStart))
	for d := r.Period.First; d <= r.Period.Last; d++ {
		s := Sticker{Colour: r.Hobbies[0].Colour}
		for _, h := range slices.Backward(r.Hobbies) {
			if h.Days.Has(d) {
				s = Sticker{ui.Look{Character: h.Character(), Face: "happy", Day: d}, h.Colour}
				break
			}
		}
		stickers = append(stickers, s)
	}
	return stickers
}

// add leaves out a figure that is empty.
func (p *Poster) add(value, label string) {
	if value != "" {
		p.Figures = append(p.Figures, Figure{value, label})
	}
}

// described is the poster's words, for someone who cannot see it.
func (p Poster) described() string {
	parts := []string{p.Title, p.Subtitle, text.Glimpse(p.Text, 200)}
	for _, f := range p.Figures {
		parts = append(parts, f.Value+" "+f.Label)
	}
	return ui.Dotted(parts...)
}

// fileName is the title's words, without an ending.
func (p Poster) fileName() string {
	words := strings.FieldsFunc(strings.ToLower(p.Title), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	return strings.Join(append([]string{"pastime"}, words...), "-")
}

// fullDate always has the year, as a picture is kept for longer than one.
func fullDate(p *ui.Page, d day.Date) string { return p.ShortDate(d, d+366) }
