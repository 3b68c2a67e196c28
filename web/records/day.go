package records

import (
	"cmp"
	"errors"
	"net/url"
	"strings"

	"pastime/internal/club"
	"pastime/internal/hobby"
	"pastime/internal/platform/fault"
	"pastime/internal/record"
	"pastime/internal/storage"
	view "pastime/views/records"
	"pastime/views/ui"
	"pastime/web/request"
)

// pickDay leads from a date field to that day's form.
func (h *Handlers) pickDay(r *request.Request) error {
	d := r.Date("day")
	if _, err := h.Hobbies.Own(r.Context(), r.Viewer, r.ID()); err != nil {
		return err
	}
	if err := r.Err(); err != nil {
		return err
	}
	return r.Redirect(ui.DayPath(r.ID(), d))
}

// openToday leads to the form of whichever day it is by now.
func (h *Handlers) openToday(r *request.Request) error {
	if _, err := h.Hobbies.Own(r.Context(), r.Viewer, r.ID()); err != nil {
		return err
	}
	return r.Redirect(ui.DayPath(r.ID(), r.View.Today))
}

func (h *Handlers) dayForm(r *request.Request) (err error) {
	form := view.DayForm{SavedWithoutPhotos: r.Form.Fault != nil && storage.Refused(r.Form.Fault)}
	if form.Hobby, err = h.Hobbies.Own(r.Context(), r.Viewer, r.ID()); err != nil {
		return err
	}
	if form.Day, err = r.DayParam(); err != nil {
		return err
	}
	if form.Saved, err = h.Records.On(r.Context(), r.Viewer, r.ID(), form.Day); err != nil && !fault.Is(err, fault.NotFound) {
		return err
	}
	if form.Saved.ID == 0 && r.Form.Fault == nil { // Saying so now spares writing a note in vain.
		r.Form.Fault, _ = errors.AsType[*fault.Error](record.CheckDay(form.Hobby, form.Day, r.View.Today))
	}
	if form.Activities, err = h.Hobbies.Activities(r.Context(), r.Viewer, r.ID()); err != nil {
		return err
	}
	if form.Clubs, err = h.Clubs.Choices(r.Context(), r.Viewer, r.ID(), form.Day); err != nil {
		return err
	}
	form.Share = r.IDField("share")
	if form.Prompts, err = h.Challenges.Prompts(r.Context(), r.Viewer, form.Ticked(), form.Day); err != nil {
		return err
	}
	return r.Page(view.RecordFormPage(r.View, form, r.Form))
}

// saveDay answers a tile's button with the tile, and the full form with the way to the record.
func (h *Handlers) saveDay(r *request.Request) error {
	saved, err := h.save(r)
	switch fromTile := r.Partial() && !r.Targets(view.RecordFormID); {
	case fromQueue(r):
		return answerQueue(r, saved, err)
	case err != nil && fromTile:
		return err
	case storage.Refused(err): // All else is saved, so the form is drawn from the record.
		r.Form.Values = url.Values{"next": {r.Value("next")}, "alt": {r.Value("alt")}}
		return r.Redraw(err, h.dayForm)
	case err != nil:
		return r.Redraw(err, h.dayForm)
	case fromTile:
		return h.rewardTile(r)
	case saved.New:
		r.Earned(saved.ID)
	}
	return r.Done(ui.RecordPath(saved.ID))
}

func (h *Handlers) save(r *request.Request) (record.Saved, error) {
	d, err := r.DayParam()
	if err != nil {
		return record.Saved{}, err
	}
	change := record.Change{
		Note: r.Text("note"), Activity: activityOf(r), Minutes: r.NumberOrZero("minutes"), Amount: typedAmount(r),
		Sticker: request.Choice[record.Sticker](r, "sticker"),
		Photos:  photoChange(r), Version: r.Version(), Once: r.Value("once"),
	}
	change.Audience, change.Clubs = sharingOf(r)
	if err := r.Err(); err != nil {
		return record.Saved{}, err
	}
	saved, err := h.Records.Save(r.Context(), r.Viewer, r.ID(), d, change, r.Photos()...)
	switch {
	case saved.MissedClub:
		r.Notice("notice.missed_club")
	case err == nil && r.Value("clubs_offered") != "" && r.Value("audience") == string(hobby.Private) && *cmp.Or(change.Clubs, new(hobby.Clubs)) == "":
		r.Notice("notice.no_club_ticked")
	case saved.LostAnimation:
		r.Notice("notice.animation_still")
	}
	return saved, err
}

// sharingOf reads who is to see a record. An empty "clubs" says that the list was sent, and has none.
func sharingOf(r *request.Request) (*hobby.Audience, *hobby.Clubs) {
	audience, sent := request.Choice[hobby.Audience](r, "audience"), r.Form.Values["clubs"]
	switch {
	case r.Value("audience") == ui.OnlyMe:
		return new(hobby.Private), new(hobby.Clubs)
	case sent == nil:
		return audience, nil
	}
	ids := r.IDFields("clubs")
	for i, id := range ids {
		if id == 0 && sent[i] != "" || i > club.MaxPerPerson {
			r.Refuse(fault.Field("clubs", "record.not_that_club"))
			return audience, nil
		}
	}
	return audience, new(hobby.ClubsOf(ids...))
}

// activityOf takes a chip that was picked without JavaScript, unless the field beside it was filled in too.
func activityOf(r *request.Request) *string {
	if typed := strings.TrimSpace(r.Value("activity")); r.Value("chip") != "" && (typed == "" || typed == r.Value("activity_shown")) {
		return r.Text("chip")
	}
	return r.Text("activity")
}

func typedAmount(r *request.Request) *record.TypedAmount {
	if r.Text("amount") == nil {
		return nil
	}
	return &record.TypedAmount{Text: r.Value("amount"), Shown: r.Text("amount_unit")}
}
