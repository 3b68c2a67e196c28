package archive

import (
	"cmp"
	"slices"
	"strings"

	"pastime/internal/archive/history"
	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
	"pastime/internal/record"
)

// Choices is what the person settled in the preview.
type Choices struct {
	Answers history.Answers
	Skip    []int             // the places of the hobbies that they unticked
	Names   map[string]string // new names, by those in the file. One that another hobby has merges the two.
	Into    map[string]string // the person's own hobbies that they picked to merge into, likewise
}

// NameField returns the field of the preview that renames a hobby.
func NameField(name string) string { return "name:" + name }

// MergeField returns the field that picks one of the person's hobbies for it.
func MergeField(name string) string { return "into:" + name }

// checkMerge refuses a pick that is no longer one of the person's hobbies, as it would start a new one.
func (c Choices) checkMerge(h Hobby, own []hobby.Hobby) error {
	into := c.Into[h.Name]
	if into == "" || slices.ContainsFunc(own, func(other hobby.Hobby) bool { return text.Key(other.Name) == text.Key(into) }) {
		return nil
	}
	return fault.Field(MergeField(h.Name), "import.merge_gone")
}

// nameOf returns the checked name under which a hobby of the file arrives.
func (c Choices) nameOf(h Hobby) (string, error) {
	name := cmp.Or(c.Into[h.Name], c.Names[h.Name])
	err := text.Line(NameField(h.Name), &name, hobby.MaxName)
	if err != nil || name == "" {
		return h.Name, err
	}
	return name, nil
}

// Choose leaves hobbies out of a source, renames them, and makes one of those that then have the same name.
func (s *Source) Choose(c Choices) error {
	var chosen []Hobby
	places, renamed := map[string]int{}, map[string]string{}
	for i, h := range s.Hobbies {
		if slices.Contains(c.Skip, i) {
			continue
		}
		name, err := c.nameOf(h)
		if err != nil {
			return err
		}
		renamed[text.Key(h.Name)] = name
		if place, taken := places[text.Key(name)]; !taken {
			h.Name, places[text.Key(name)] = name, len(chosen)
			chosen = append(chosen, h)
		} else if err := chosen[place].join(h); err != nil {
			return err
		}
	}
	for _, card := range s.Cards {
		for i, r := range card.Records {
			card.Records[i].Hobby = cmp.Or(renamed[text.Key(r.Hobby)], r.Hobby)
		}
	}
	s.Hobbies = chosen
	return nil
}

// join takes in another hobby's days. Records of one day add up, unless that is more than a record can hold.
func (h *Hobby) join(other Hobby) error {
	h.Unit, h.Archived = cmp.Or(h.Unit, other.Unit), h.Archived && other.Archived
	for i := range other.Records {
		other.Records[i].toUnit(other.Unit, h.Unit)
	}
	all := slices.Concat(h.Records, other.Records)
	slices.SortStableFunc(all, func(a, b Record) int { return cmp.Compare(a.Day, b.Day) })
	h.Records = all[:0]
	var days []day.Date
	for _, r := range all {
		if last := len(days) - 1; last < 0 || days[last] != r.Day {
			h.Records, days = append(h.Records, r), append(days, r.Day)
		} else if h.Records[last].add(r); h.Records[last].check() != nil {
			return &fault.Error{
				Kind: fault.Invalid, Message: "import.cannot_join", Mentions: fault.Mentions{Name: other.Name, Value: r.Day.String()},
			}
		}
	}
	h.Pauses = around(slices.Concat(h.Pauses, other.Pauses), days)
	h.Activities, h.Declined = slices.Concat(h.Activities, other.Activities), slices.Concat(h.Declined, other.Declined)
	return nil
}

// add keeps the narrower of the two audiences.
func (r *Record) add(other Record) {
	if !strings.Contains(r.Note, other.Note) {
		r.Note = strings.TrimSpace(r.Note + "\n\n" + other.Note)
	}
	if r.Activity == "" {
		r.Activity = other.Activity
	} else if both := r.Activity + ", " + other.Activity; !strings.Contains(r.Activity, other.Activity) && text.Fits(both, hobby.MaxActivity) {
		r.Activity = both
	} else if !strings.Contains(r.Activity, other.Activity) {
		r.Note = strings.TrimSpace(r.Note + "\n\n" + other.Activity)
	}
	if other.Audience.Narrower(r.Audience) {
		r.Audience = other.Audience
	}
	r.Minutes, r.Amount, r.Hidden = r.Minutes+other.Minutes, r.Amount+other.Amount, r.Hidden || other.Hidden
	r.Photos = slices.Concat(r.Photos, other.Photos)
}

// differ reports whether amounts in one unit cannot simply join those in another.
func differ(from, to string) bool { return from != "" && to != "" && !amount.SameUnit(from, to) }

// toUnit converts a length. It keeps any other amount from being added to those of another unit,
// by writing it in the note, or if that is full in the activity.
func (r *Record) toUnit(from, to string) {
	if r.Amount == 0 || !differ(from, to) {
		return
	}
	if converted := amount.Between(from, to).Of(r.Amount); converted > 0 && converted <= amount.Max {
		r.Amount = converted
		return
	}
	written := r.Amount.String() + " " + from
	if note := strings.TrimSpace(written + "\n" + r.Note); text.Block("note", &note, record.MaxNote) == nil {
		r.Note = note
	} else {
		r.Activity = text.Excerpt(strings.TrimSpace(written+" "+r.Activity), hobby.MaxActivity-1)
	}
	r.Amount = 0
}
