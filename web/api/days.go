package api

import (
	"cmp"
	"crypto/rand"
	"errors"
	"slices"

	"pastime/internal/card"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/edit"
	"pastime/internal/platform/fault"
	"pastime/internal/record"
	"pastime/web/request"
)

// ownRecord adds to a record what only its author gets.
type ownRecord struct {
	Record
	Clubs   []int64    `json:"clubs" doc:"That it is shared with."`
	Version edit.Stamp `json:"version" doc:"Send it with a change, so that it undoes nothing that was saved since."`
}

// ownRecord returns the answer to a write of a day, unless that failed.
func (h *Handlers) ownRecord(r *request.Request, id int64, failed error) (ownRecord, error) {
	if failed != nil {
		return ownRecord{}, failed
	}
	found, err := h.Cards.Get(r.Context(), r.Viewer, id)
	if err != nil {
		return ownRecord{}, err
	}
	// The version is of the very fields that are shown, whatever is saved between the two reads.
	saved, err := h.Records.On(r.Context(), r.Viewer, found.HobbyID, found.Day)
	shown := found.Record
	shown.Clubs = saved.Clubs
	return ownRecord{recordOf(found), shown.Clubs.IDs(), shown.Fields(found.Photos()).Stamp()}, err
}

func (h *Handlers) listDays(r *request.Request, in *ListOf) (list page[Record], err error) {
	found, err := h.Hobbies.Visible(r.Context(), r.Viewer, in.ID)
	if err != nil {
		return list, err
	}
	before, err := parseDate("after", in.After)
	if err != nil {
		return list, errBadCursor
	}
	diary, err := h.Cards.Diary(r.Context(), r.Viewer, found, card.DiaryQuery{Before: before})
	return page[Record]{each(diary.Cards, recordOf), cursor(diary.Next)}, err
}

func (h *Handlers) recordOn(r *request.Request, in *ByDay) (id int64, err error) {
	d, err := in.date(r)
	if err != nil {
		return 0, err
	}
	saved, err := h.Records.On(r.Context(), r.Viewer, in.ID, d)
	return saved.ID, err
}

func (h *Handlers) getDay(r *request.Request, in *ByDay) (ownRecord, error) {
	id, err := h.recordOn(r, in)
	return h.ownRecord(r, id, err)
}

// deleteDay succeeds for a day of one's own that has no record.
func (h *Handlers) deleteDay(r *request.Request, in *ByDay) error {
	id, err := h.recordOn(r, in)
	switch {
	case fault.Is(err, fault.NotFound):
		_, err = h.Hobbies.Own(r.Context(), r.Viewer, in.ID)
	case err == nil:
		_, err = h.Records.Delete(r.Context(), r.Viewer, id)
	}
	return err
}

// Measured is the figures of a day.
type Measured struct {
	Minutes *int     `json:"minutes,omitempty"`
	Amount  *float64 `json:"amount,omitempty" doc:"In the hobby's unit, with at most three decimals."`
	Unit    *string  `json:"amount_unit,omitempty" doc:"The unit that you mean. If the hobby has another by now, the answer is 409."`
}

func (m Measured) amount() *record.TypedAmount {
	if m.Amount == nil {
		return nil
	}
	return &record.TypedAmount{Text: *typed(m.Amount), Shown: m.Unit}
}

type dayFields struct {
	Note     *string         `json:"note,omitempty"`
	Activity *string         `json:"activity,omitempty"`
	Sticker  *record.Sticker `json:"sticker,omitempty"`
	Measured
	Audience     *hobby.Audience `json:"audience,omitempty" doc:"Private without clubs also takes it out of its clubs."`
	Clubs        []int64         `json:"clubs,omitempty" maxItems:"100"`
	RemovePhotos []int64         `json:"remove_photo,omitempty" maxItems:"100"`
	Version      edit.Stamp      `json:"version,omitempty"`
}

type saveDayInput struct {
	ByDay
	Body *dayFields
}

func (h *Handlers) saveDay(r *request.Request, in *saveDayInput) (ownRecord, error) {
	sent := orZero(in.Body)
	version, err := sent.Version.Version()
	if err != nil {
		return ownRecord{}, err
	}
	change := record.Change{
		Note: sent.Note, Activity: sent.Activity, Sticker: sent.Sticker, Minutes: sent.Minutes, Amount: sent.amount(),
		Audience: sent.Audience, Photos: photo.Change{Remove: sent.RemovePhotos}, Version: version,
	}
	if slices.Contains(sent.Clubs, 0) {
		return ownRecord{}, fault.Field("clubs", "record.not_that_club")
	} else if sent.Clubs != nil {
		change.Clubs = new(hobby.ClubsOf(sent.Clubs...))
	}
	return h.save(r, in.ByDay, change, nil)
}

func (h *Handlers) save(r *request.Request, in ByDay, change record.Change, uploads []photo.Upload) (ownRecord, error) {
	d, err := in.date(r)
	if err != nil {
		return ownRecord{}, err
	}
	saved, err := h.Records.Save(r.Context(), r.Viewer, in.ID, d, change, uploads...)
	return h.ownRecord(r, saved.ID, blameDay(err))
}

// blameDay names the field of a refusal of the day itself, which in a form is no field.
func blameDay(err error) error {
	f, refused := errors.AsType[*fault.Error](err)
	if !refused || f.Message != "record.future" && f.Message != "record.too_early" {
		return err
	}
	return fault.Limit("day", f.Message, f.Limit)
}

type addition struct {
	Measured
	Once string `json:"once,omitempty" doc:"In place of Idempotency-Key, for a sender that cannot set a header."`
}

type addInput struct {
	ByDay
	Keyed
	Body addition
}

func (h *Handlers) add(r *request.Request, in *addInput) (ownRecord, error) {
	d, err := in.date(r)
	if err != nil {
		return ownRecord{}, err
	}
	id, err := h.Records.Add(r.Context(), r.Viewer, in.ID, d, record.Addition{
		Once: cmp.Or(in.Key, in.Body.Once, rand.Text()), SentFor: in.Day, Minutes: orZero(in.Body.Minutes), Amount: in.Body.amount(),
	})
	added, err := h.ownRecord(r, id, blameDay(err))
	if id != 0 && fault.Is(err, fault.NotFound) {
		return added, &fault.Error{Kind: fault.Conflict, Field: "Idempotency-Key", Message: "api.deleted_since"}
	}
	return added, err
}
