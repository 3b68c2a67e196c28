package hobby

import (
	"context"
	"errors"
	"slices"

	"pastime/internal/account"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/edit"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
)

// Edit is all that a hobby's form can do at once.
type Edit struct {
	Change
	Version       edit.Version
	NarrowRecords bool // if the audience is narrowed, so are the records that reach further
	Clubs         ClubChoice
	UnitChange    UnitChange
	Pause         *day.Range // days to set aside
	Unpause       *day.Date  // a day of the pause to remove
	Resume        bool       // ends the pause that covers today, from today on
	Archived      *bool      // a restored hobby goes last
}

// Update applies all of an edit to one of the viewer's hobbies, or none. A new rhythm applies from today,
// and a new goal from the next sticker.
func (s *Service) Update(ctx context.Context, viewer account.Viewer, id int64, e Edit) (err error) {
	defer fault.Wrap(&err, "edit a hobby")
	return s.withOne(ctx, viewer, id, func(tx *postgres.Tx, h Hobby, all []Hobby) error {
		if err := e.Check(); err != nil {
			return err
		}
		change, err := edit.Apply(ctx, tx, edit.Form{Version: e.Version, Account: viewer.ID, SentAt: s.now()}, h.Fields(), e.since)
		if err != nil {
			return err
		}
		if err := s.keepBests(ctx, tx, viewer, h); err != nil {
			return err
		}
		factor, err := e.UnitChange.factor(ctx, tx, h, &change)
		if err != nil {
			return err
		}
		today := viewer.Calendar().Today(s.now())
		if err := changeSettings(ctx, tx, h, all, h.settings().with(change), today); err != nil {
			return err
		}
		if err := changePauses(ctx, tx, h, e, today); err != nil {
			return err
		}
		if err := changeArchived(ctx, tx, h, all, e.Archived); err != nil {
			return err
		}
		if e.unlinks(h, change) {
			if err := unlinkFromAll(ctx, tx, h.ID); err != nil {
				return err
			}
		}
		return s.events.HobbyEdit.Publish(ctx, tx, e.event(h, change, factor))
	})
}

// unlinks reports whether an edit makes a hobby its owner's alone.
func (e Edit) unlinks(was Hobby, change Change) bool {
	narrowed := change.Audience != nil && *change.Audience == Private && was.Audience != Private
	return e.Clubs == LeaveClubs || narrowed && e.Clubs != KeepClubs
}

func (e Edit) event(was Hobby, change Change, factor amount.Factor) event.HobbyEdit {
	edited := event.HobbyEdit{Account: was.AccountID, ID: was.ID, Convert: factor}
	if change.Name != nil && *change.Name != was.Name {
		edited.NewName = *change.Name
	}
	if change.Category != nil && *change.Category != was.Category {
		edited.Categories = []string{string(was.Category), string(*change.Category)}
	}
	if e.NarrowRecords && change.Audience != nil && !was.Audience.Narrower(*change.Audience) {
		edited.NarrowTo = string(*change.Audience)
	}
	edited.LeavesClubs = e.Clubs == LeaveClubs || edited.NarrowTo == string(Private) && e.Clubs != KeepClubs
	return edited
}

func changeSettings(ctx context.Context, tx *postgres.Tx, h Hobby, all []Hobby, wanted settings, today day.Date) error {
	for _, other := range all {
		if other.ID != h.ID && text.Key(other.Name) == text.Key(wanted.name) {
			return nameTaken(other)
		}
	}
	if err := updateHobby(ctx, tx, h.ID, wanted); err != nil { // First, as its lock keeps new records out.
		return err
	}
	if wanted.goalDays != h.GoalDays {
		if err := retireGoal(ctx, tx, h); err != nil {
			return err
		}
	}
	if wanted.rhythm == h.Rhythm() {
		return nil
	}
	return changeTarget(ctx, tx, h, wanted.rhythm, today)
}

// changeTarget keeps one target for a day, and none if the day ends with the one that it began with.
func changeTarget(ctx context.Context, tx *postgres.Tx, h Hobby, rhythm Rhythm, today day.Date) error {
	latest := h.Targets[len(h.Targets)-1]
	since := max(today, latest.Since)
	switch {
	case since > latest.Since:
	case len(h.Targets) > 1 && h.RhythmOn(since-1) == rhythm:
		return deleteTarget(ctx, tx, h.ID, since)
	case len(h.Targets) == 1: // It was started today, but the days that have been filled in were judged by this target.
		if filled, err := hasRecordsBefore(ctx, tx, h.ID, since); err != nil {
			return err
		} else if filled {
			return errors.Join(upsertTarget(ctx, tx, h.ID, Target{since - 1, latest.Rhythm}), upsertTarget(ctx, tx, h.ID, Target{since, rhythm}))
		}
	}
	return upsertTarget(ctx, tx, h.ID, Target{since, rhythm})
}

func changeArchived(ctx context.Context, tx *postgres.Tx, h Hobby, all []Hobby, archived *bool) error {
	if archived == nil || *archived == h.Archived {
		return nil
	}
	if err := checkRoom(all, 0); !*archived && err != nil {
		return err
	}
	return updateArchived(ctx, tx, h.ID, *archived)
}

// Move puts a hobby at a place among the viewer's active ones, counted from 1.
func (s *Service) Move(ctx context.Context, viewer account.Viewer, id int64, place int) (err error) {
	defer fault.Wrap(&err, "move a hobby")
	return s.withOne(ctx, viewer, id, func(tx *postgres.Tx, _ Hobby, all []Hobby) error {
		var order []int64
		for _, h := range all {
			if h.ID != id && !h.Archived {
				order = append(order, h.ID)
			}
		}
		return updateOrder(ctx, tx, slices.Insert(order, min(max(place, 1)-1, len(order)), id))
	})
}

// withOne is WithAll for a change to one hobby.
func (s *Service) withOne(ctx context.Context, viewer account.Viewer, id int64, change func(*postgres.Tx, Hobby, []Hobby) error) error {
	return s.WithAll(ctx, viewer, func(tx *postgres.Tx, all []Hobby) error {
		i := slices.IndexFunc(all, func(h Hobby) bool { return h.ID == id })
		if i < 0 {
			return fault.ErrNotFound
		}
		return change(tx, all[i], all)
	})
}
