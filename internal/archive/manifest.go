package archive

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"pastime/internal/archive/history"
	"pastime/internal/coach"
	"pastime/internal/hobby"
	"pastime/internal/notification"
	"pastime/internal/photo"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
	"pastime/internal/record"
)

// Limits on pastime.json.
const (
	MaxManifestBytes = 100 << 20
	maxTargets       = 10_000
	maxCards         = 10_000
)

func refusal(kind fault.Kind, id string, args history.Args) error {
	args.File = cmp.Or(args.File, history.Manifest)
	return &history.Fault{Kind: kind, Message: history.Message{ID: id, Args: args}}
}

// readManifest trusts nothing: an archive may have been edited, so it passes the checks that a form does.
func (s *Source) readManifest() error {
	data, err := s.zip.ReadFile(history.Manifest, MaxManifestBytes)
	if err != nil {
		return err
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if err := checkSize(data); err != nil {
		return err
	}
	err = json.Unmarshal(data, &s.Document)
	switch {
	case s.Version > Version:
		return refusal(fault.Invalid, "archive.newer", history.Args{N: s.Version})
	case err != nil:
		return history.Unreadable(history.Manifest, data, err)
	case s.Version < 1:
		return refusal(fault.Invalid, "archive.bad_value", history.Args{Name: "Pastime", Value: "version"})
	}
	if n := len(s.Reactions) + len(s.Comments) + len(s.Follows) + len(s.Blocks) + len(s.Bookmarks); n > 0 {
		s.LeftOut = append(s.LeftOut, history.Message{ID: "archive.other_people", Args: history.Args{N: n}})
	}
	if len(s.Clubs) > 0 {
		s.LeftOut = append(s.LeftOut, history.Message{ID: "archive.clubs", Args: history.Args{N: len(s.Clubs)}})
	}
	if s.zip.Has(missingPhotos) {
		s.LeftOut = append(s.LeftOut, history.Message{ID: "archive.missing_photos", Args: history.Args{File: missingPhotos}})
	}
	if n := s.countHidden(); n > 0 {
		s.LeftOut = append(s.LeftOut, history.Message{ID: "archive.hidden", Args: history.Args{N: n}})
	}
	s.mendNames()
	return s.check()
}

func (s *Source) countHidden() (n int) {
	for _, h := range s.Hobbies {
		for _, r := range h.Records {
			if r.Hidden {
				n++
			}
		}
	}
	return n
}

func (s *Source) check() error {
	if err := cmp.Or(s.Settings.Check(), checkPast(s.Past)); err != nil {
		return badValue("settings", err)
	}
	if s.Push != nil && s.Push.Check() != nil {
		return badValue("settings", wrong("push"))
	}
	for _, kind := range s.Muted {
		if err := fault.OneOf("muted_notifications", &kind, notification.Switches); err != nil {
			return badValue("settings", err)
		}
	}
	for i := range s.Cards {
		if err := s.Cards[i].Check(); err != nil || i >= maxCards {
			return badValue("challenge_cards", cmp.Or(err, wrong("name")))
		}
	}
	names := map[string]bool{}
	for i := range s.Hobbies {
		h := &s.Hobbies[i]
		if err := h.check(); err != nil || names[text.Key(h.Name)] {
			return badValue(h.Name, cmp.Or(err, wrong("name")))
		}
		names[text.Key(h.Name)] = true
		for j := range h.Records {
			if r := &h.Records[j]; j > 0 && r.Day == h.Records[j-1].Day {
				return badValue(h.Name+", "+r.Day.String(), wrong("day"))
			} else if err := r.check(); err != nil {
				return badValue(h.Name+", "+r.Day.String(), err)
			}
		}
	}
	for _, p := range s.pictures() {
		if !s.zip.Has(p.File) {
			return refusal(fault.Invalid, "archive.missing_file", history.Args{Value: text.Excerpt(text.Mend(p.File), 200)})
		}
	}
	return nil
}

// mendNames readies for today's checks the names that a released archive can hold.
func (s *Source) mendNames() {
	if name := s.Settings.Name; name != nil && text.Unseen(*name) {
		s.Settings.Name = nil
	}
	names := make([]string, len(s.Hobbies))
	for i, h := range s.Hobbies {
		names[i] = h.Name
	}
	for i, name := range text.MendNames(names) {
		h := &s.Hobbies[i]
		h.Name, h.Activities = name, slices.DeleteFunc(h.Activities, text.Unseen)
	}
}

func wrong(field string) error { return fault.Field(field, "error.not_a_choice") }

// badValue names the place and the field that a check refused.
func badValue(place string, err error) error {
	f, _ := errors.AsType[*fault.Error](err)
	return refusal(fault.Invalid, "archive.bad_value", history.Args{Name: text.Excerpt(text.Mend(place), 100), Value: f.Field})
}

// check also puts the targets and the records in order.
func (h *Hobby) check() error {
	slices.SortFunc(h.Targets, func(a, b hobby.Target) int { return cmp.Compare(a.Since, b.Since) })
	slices.SortFunc(h.Records, func(a, b Record) int { return cmp.Compare(a.Day, b.Day) })
	err := hobby.Change{
		Name: &h.Name, Category: &h.Category, Colour: &h.Colour, Character: &h.Character, Level: &h.Level, Purpose: &h.Purpose,
		Minutes: &h.Minutes, GoalDays: &h.GoalDays, Audience: &h.Audience, Unit: &h.Unit, WeeklyAmount: &h.WeeklyAmount,
	}.Check()
	if len(h.Targets) == 0 || len(h.Targets) > maxTargets || len(h.Activities) > hobby.MaxActivities {
		return cmp.Or(err, wrong("targets, activities"))
	}
	for i, target := range h.Targets {
		err = cmp.Or(err, h.Targets[i].Check(), fault.Range("since", new(int(target.Since)), -1, 1<<22))
	}
	if h.Timer != nil {
		err = cmp.Or(err, checkDate("timer", h.Timer.Day))
	}
	for _, pause := range h.Pauses {
		err = cmp.Or(err, fault.Range("pauses", new(int(pause.First)), 0, int(pause.Last)))
	}
	for i := range h.Activities {
		err = cmp.Or(err, text.Line("activities", &h.Activities[i], hobby.MaxActivity), text.Required("activities", &h.Activities[i]))
	}
	for i := range h.Declined {
		err = cmp.Or(err, fault.Range("declined_ideas", &i, 0, coach.MaxDeclined-1), text.Line("declined_ideas", &h.Declined[i], hobby.MaxActivity))
	}
	return cmp.Or(err, h.checkEarned(), fault.Range("reminder_hour", h.Reminder, 0, 23), fault.OneOf("reminder_minute", &h.ReminderMinute, day.Quarters))
}

func (r *Record) check() error {
	err := record.Change{Note: &r.Note, Activity: &r.Activity, Sticker: &r.Sticker, Minutes: &r.Minutes, Audience: &r.Audience}.Check()
	if r.Day < record.Earliest {
		return wrong("day")
	}
	err = cmp.Or(err, amount.Check("amount", &r.Amount), fault.OneOf("widest_audience", r.Widest, hobby.Audiences))
	for i := range r.Photos {
		err = cmp.Or(err, text.Line("alt", &r.Photos[i].Alt, photo.MaxAlt))
	}
	return cmp.Or(err, fault.Range("photos", new(len(r.Photos)), 0, photo.MaxPerRecord))
}
