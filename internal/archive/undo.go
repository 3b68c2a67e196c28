package archive

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/coach"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// UndoDays is how long an import can be undone.
const UndoDays = 30

// Undone is what undoing an import did.
type Undone struct {
	Records     int `json:"records"`
	Hobbies     int `json:"hobbies"`
	KeptRecords int `json:"kept_records"` // that have changed, or that someone has answered
	KeptHobbies int `json:"kept_hobbies"` // new ones that have changed, or still have records
}

// part is what an import added to one hobby.
type part struct {
	Hobby                     int64
	New                       bool
	Records                   []int64
	Activities, Declined      []int64
	Unit                      string
	PausesBefore, PausesAfter []day.Range
}

// Undoable returns the viewer's imports that can be undone, the latest first.
func (s *Service) Undoable(ctx context.Context, viewer account.Viewer) (_ []Upload, err error) {
	defer fault.Wrap(&err, "list imports")
	return selectUndoable(ctx, s.db, viewer.ID)
}

// Undo removes what one of the viewer's imports added, apart from what has changed since. Undoing it again changes nothing.
func (s *Service) Undo(ctx context.Context, viewer account.Viewer, id int64) (err error) {
	defer fault.Wrap(&err, "undo an import")
	var settings *restored
	err = s.hobbies.WithAll(ctx, viewer, func(tx *postgres.Tx, all []hobby.Hobby) error {
		upload, err := selectUpload(ctx, tx, viewer.ID, id)
		if err != nil || upload.State != Done {
			return err
		}
		var undone Undone
		for _, h := range all {
			if err := s.undoPart(ctx, tx, id, h, &undone); err != nil {
				return err
			}
		}
		if settings, err = finishUndo(ctx, tx, id, undone); err != nil || settings == nil {
			return err
		}
		return s.undoSettings(ctx, tx, viewer.ID, *settings, len(all) > undone.Hobbies)
	})
	if err != nil || settings == nil {
		return err
	}
	return s.undoSwitches(ctx, viewer, *settings)
}

func (s *Service) undoPart(ctx context.Context, tx *postgres.Tx, id int64, h hobby.Hobby, undone *Undone) error {
	p, err := selectPart(ctx, tx, id, h.ID)
	if err != nil {
		return fault.UnlessGone(err)
	}
	if err := hobby.Seize(ctx, tx, h.ID); err != nil {
		return err
	}
	since, err := selectChanges(ctx, tx, id, h.ID)
	if err != nil {
		return err
	}
	undone.Records, undone.KeptRecords = undone.Records+len(since.Untouched), undone.KeptRecords+since.Touched
	if p.New && since.SameHobby && since.All == len(since.Untouched) {
		undone.Hobbies++
		return s.hobbies.Remove(ctx, tx, h.AccountID, h.ID)
	} else if p.New {
		undone.KeptHobbies++
	}
	if err := s.records.DeleteAll(ctx, tx, h.AccountID, since.Untouched); err != nil {
		return err
	}
	h.Pauses = p.withoutPauses(h.Pauses)
	if _, err := hobby.AddPauses(ctx, tx, h); err != nil {
		return err
	}
	if err := hobby.Unoffer(ctx, tx, h, p.Activities); err != nil {
		return err
	}
	if err := coach.RemoveDeclined(ctx, tx, h.ID, p.Declined); err != nil {
		return err
	}
	if err := hobby.DropUnit(ctx, tx, h.ID, p.Unit); err != nil || !since.SameHobby {
		return err
	}
	return handOver(ctx, tx, id, h.ID)
}

// withoutPauses replaces each pause that is as the import left it with those that the hobby had in its days before.
func (p part) withoutPauses(now []day.Range) (kept []day.Range) {
	left, earlier := map[day.Range]bool{}, p.PausesBefore
	for _, pause := range p.PausesAfter {
		left[pause] = true
	}
	for _, pause := range now {
		if !left[pause] {
			kept = append(kept, pause)
			continue
		}
		for ; len(earlier) > 0 && earlier[0].First <= pause.Last; earlier = earlier[1:] {
			if pause.Has(earlier[0].First) {
				kept = append(kept, earlier[0])
			}
		}
	}
	return kept
}
