package coach

import (
	"context"
	"slices"

	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/record"
)

// Sentence is a counted message for the view to translate.
type Sentence struct {
	Message string // an id in the message catalogues
	N       int
	Name    string
	Amount  amount.Amount // of the unit that Name then is
}

// BuiltInSummary is a hobby's summary on a site without a model, for a caller who has read its latest records, the oldest first.
func BuiltInSummary(h hobby.Hobby, today day.Date, latest []record.Record) Summary {
	b := brief{hobby: h, today: today, entries: make([]entry, 0, len(latest))}
	for _, r := range slices.Backward(latest) {
		if r.StickerAssumed {
			r.Sticker = ""
		}
		if b.week().Has(r.Day) {
			b.entries = append(b.entries, entry{Activity: r.Activity, Sticker: r.Sticker, Minutes: r.Minutes, Amount: r.Amount})
		}
	}
	if len(b.entries) < RecordsForSummary {
		return Summary{}
	}
	return compose(b)
}

func (catalogue) summary(_ context.Context, b brief) (Summary, error) { return compose(b), nil }

// compose says how many days the week had, what their amounts add up to, and then its most telling figure.
func compose(b brief) Summary {
	days := Sentence{Message: "coach.summary_days", N: len(b.entries), Name: b.hobby.Name}
	if days.N == 7 {
		days.Message = "coach.summary_every_day"
	}
	sentences, total := []Sentence{days}, Sentence{Message: "coach.summary_amount", Name: b.hobby.Unit}
	for _, e := range b.entries {
		total.Amount += e.Amount
	}
	if total.Amount > 0 {
		sentences = append(sentences, total)
	}
	return Summary{Week: b.week(), BuiltIn: true, Sentences: append(sentences, highlight(b.entries))}
}

func highlight(entries []entry) Sentence {
	var (
		minutes   int
		favourite string
		times     = map[string]int{}
		felt      = map[record.Sticker]int{}
	)
	for _, e := range entries {
		minutes += e.Minutes
		felt[e.Sticker]++
		if e.Activity == "" {
			continue
		}
		if times[e.Activity]++; times[e.Activity] > times[favourite] {
			favourite = e.Activity
		}
	}
	switch good := len(entries) - felt["tough"] - felt[""]; {
	case felt["tough"] >= 2:
		return Sentence{Message: "coach.summary_tough", N: felt["tough"]}
	case times[favourite] >= 2:
		return Sentence{Message: "coach.summary_favourite", N: times[favourite], Name: favourite}
	case len(times) >= 3:
		return Sentence{Message: "coach.summary_variety", N: len(times), Name: favourite}
	case minutes > 0:
		return Sentence{Message: "coach.summary_minutes", N: minutes}
	case good > 0:
		return Sentence{Message: "coach.summary_good", N: good}
	}
	return Sentence{Message: "coach.summary_showed_up"}
}
