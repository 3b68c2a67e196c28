package record

import (
	"cmp"
	"strconv"
	"time"

	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/edit"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
)

// Record is a day of a hobby. This file has all that names its fields, apart from the SQL in store.go.
type Record struct {
	ID        int64
	HobbyID   int64
	Day       day.Date
	Note      string
	Activity  string
	Sticker   Sticker
	Minutes   int
	Amount    amount.Amount // in its hobby's unit
	Audience  hobby.Audience
	CreatedAt time.Time

	StickerAssumed bool        // nobody chose it
	Clubs          hobby.Clubs // that it is shared with; read only for its author's own forms
}

// Change is new values for a record. A nil field stays as it was, or comes from the hobby.
type Change struct {
	Note     *string
	Activity *string
	Sticker  *Sticker
	Minutes  *int
	Amount   *TypedAmount
	Audience *hobby.Audience
	Clubs    *hobby.Clubs // If it is nil, an Audience of Private ends its shares.
	Photos   photo.Change
	Version  edit.Version
	Once     string // if set, the same change again does nothing, whatever has happened to the day since

	amount *amount.Amount // once it is read
}

// Check tidies the text and refuses what is out of bounds.
func (c Change) Check() error {
	return cmp.Or(
		text.Block("note", c.Note, MaxNote),
		text.Line("activity", c.Activity, hobby.MaxActivity),
		fault.OneOf("sticker", c.Sticker, Stickers),
		fault.Range("minutes", c.Minutes, 0, hobby.MaxMinutes),
		fault.OneOf("audience", c.Audience, hobby.Audiences),
		c.Photos.Check(),
	)
}

func (r Record) with(c Change) Record {
	r.Note, r.Activity, r.Minutes = *cmp.Or(c.Note, &r.Note), *cmp.Or(c.Activity, &r.Activity), *cmp.Or(c.Minutes, &r.Minutes)
	r.Audience, r.Amount = *cmp.Or(c.Audience, &r.Audience), *cmp.Or(c.amount, &r.Amount)
	r.Clubs = *cmp.Or(c.Clubs, &r.Clubs)
	if c.Sticker != nil {
		r.Sticker, r.StickerAssumed = *c.Sticker, false
	}
	return r
}

// recordedField is in the version of a form that has shown a saved record.
const recordedField = "recorded"

// Blank returns what a day of a hobby gets for all that its person does not say.
// A day whose minutes are being measured, by a timer or an addition, does not get the hobby's usual ones.
func Blank(h hobby.Hobby, measured bool) Record {
	if measured {
		h.Minutes = 0
	}
	return Record{Sticker: Stickers[0], StickerAssumed: true, Minutes: h.Minutes, Audience: h.Audience, Clubs: h.Clubs}
}

// AltField returns the name of the field that describes a photo.
func AltField(photoID int64) string { return "alt_" + strconv.FormatInt(photoID, 10) }

// Fields returns a record and its photos as the day's form shows them.
func (r Record) Fields(photos []photo.Photo) edit.Fields {
	fields := edit.Fields{
		"note": r.Note, "activity": r.Activity, "sticker": string(r.Sticker), "minutes": strconv.Itoa(r.Minutes), "audience": string(r.Audience),
		"amount": r.Amount.String(), "clubs": string(r.Clubs),
	}
	if r.ID != 0 {
		fields[recordedField] = recordedField
	}
	if r.StickerAssumed {
		fields["sticker"] = ""
	}
	for _, p := range photos {
		fields[AltField(p.ID)] = p.Alt
	}
	return fields
}

// since returns what the person changed in a checked form, given the record as it is now.
func (c Change) since(m *edit.Merge, saved Record) Change {
	shown, shownClubs := c.Audience, c.Clubs
	edit.Field(m, recordedField, new(recordedField))
	c.Note, c.Activity = edit.Field(m, "note", c.Note), edit.Field(m, "activity", c.Activity)
	c.Sticker, c.Minutes = edit.Field(m, "sticker", c.Sticker), edit.Field(m, "minutes", c.Minutes)
	c.Audience, c.amount = edit.Field(m, "audience", c.Audience), edit.Field(m, "amount", c.amount)
	c.Clubs = edit.Field(m, "clubs", c.Clubs)
	alts := map[int64]string{}
	for id, alt := range c.Photos.Alts {
		if edit.Field(m, AltField(id), &alt) != nil {
			alts[id] = alt
		}
	}
	c.Photos.Alts = alts

	// What was written for a narrow audience must not go to one that was widened elsewhere, unseen.
	writes := c.Note != nil || c.Activity != nil || len(c.Photos.Add)+len(alts) > 0
	if writes && shown != nil && m.Moved("audience") && shown.Narrower(saved.Audience) {
		m.Refuse("audience")
	}
	if writes && shownClubs != nil && m.Moved("clubs") && saved.Clubs.Without(*shownClubs) != "" {
		m.Refuse("clubs")
	}
	return c
}

// forNewDay returns a checked form for a day that has no record. All of it applies, apart from an audience or a club
// that the person left as it came while the hobby's own have been narrowed.
func (c Change) forNewDay(m *edit.Merge, blank Record) Change {
	changed := c.since(m, blank)
	if changed.Audience == nil && c.Audience != nil && blank.Audience.Narrower(*c.Audience) {
		c.Audience = nil
	}
	if changed.Clubs == nil && c.Clubs != nil {
		c.Clubs = new(c.Clubs.Without(c.Clubs.Without(blank.Clubs)))
	}
	return c
}
