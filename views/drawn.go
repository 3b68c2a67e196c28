package views

import (
	"context"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/a-h/templ"

	"pastime/internal/hobby"
	"pastime/internal/reaction"
)

// About 3 MB of cards: many times what the first pages of the feeds hold.
const mostDrawn = 1000

// Drawn keeps the HTML of public cards, which costs more to draw than to fetch.
// A copy is used only for a card that equals the one it was drawn from, so it is never stale and shows nothing more.
type Drawn struct {
	mu    sync.RWMutex
	cards map[look]*drawnCard
}

// look is all that a card's HTML takes from its reader.
type look struct {
	record        int64
	language      string
	signedIn, own bool
	mine          reaction.Kind
	highlight     string
}

type drawnCard struct {
	from Card
	ago  string
	html string
}

// listed draws a card of a list.
func listed(p *Page, c Card) templ.Component {
	if p.Drawn == nil || c.Audience != hobby.Public {
		return card(p, c, false)
	}
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		html, err := p.Drawn.card(ctx, p, &c)
		if err == nil {
			_, err = io.WriteString(w, html)
		}
		return err
	})
}

func (d *Drawn) card(ctx context.Context, p *Page, c *Card) (string, error) {
	key := look{c.ID, p.Language, p.Viewer.SignedIn(), p.Viewer.ID == c.Author.ID, c.Tally.Mine, strings.Join(c.Highlight, " ")}
	ago := p.ago(c.CreatedAt)
	d.mu.RLock()
	kept := d.cards[key]
	d.mu.RUnlock()
	if kept != nil && kept.ago == ago && kept.from.equals(c) {
		return kept.html, nil
	}

	html, err := templ.ToGoHTML(ctx, card(p, *c, false))
	if err != nil {
		return "", err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.cards == nil || len(d.cards) >= mostDrawn {
		d.cards = map[look]*drawnCard{}
	}
	d.cards[key] = &drawnCard{*c, ago, string(html)}
	return string(html), nil
}

// equals must cover every field; a test sees to that.
func (c *Card) equals(o *Card) bool {
	return c.Record == o.Record && c.Author == o.Author && c.Hobby == o.Hobby && c.Category == o.Category && c.Colour == o.Colour &&
		c.Comments == o.Comments && c.Hidden == o.Hidden && c.Number == o.Number && c.Tally == o.Tally && c.Views == o.Views &&
		slices.Equal(c.Photos, o.Photos) && slices.Equal(c.Highlight, o.Highlight)
}

// once draws a component that never changes a single time.
func once(c templ.Component) templ.Component {
	html, err := templ.ToGoHTML(context.Background(), c)
	return templ.Raw(html, err)
}
