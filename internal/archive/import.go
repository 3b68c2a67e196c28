package archive

import (
	"context"
	"maps"
	"slices"
	"time"

	"pastime/internal/account"
	"pastime/internal/challenge"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/ngram"
	"pastime/internal/platform/postgres"
	"pastime/internal/record"
	"pastime/internal/storage"
)

// Progress is how far an import has come.
type Progress struct {
	Hobbies       int  `json:"hobbies"` // new ones
	Records       int  `json:"records"`
	Kept          int  `json:"kept,omitempty"`           // days that had a record already
	Total         int  `json:"total"`                    // the records that it will have added at the end
	LostAnimation bool `json:"lost_animation,omitempty"` // A picture that moved is stored still.
}

// Import adds a source to the viewer's account, all or nothing, and returns what it added. That can be undone.
// It overwrites no record and notifies nobody, so repeating it adds nothing. It reports after each batch.
func (s *Service) Import(ctx context.Context, viewer account.Viewer, source *Source, report func(Progress)) (_ Progress, err error) {
	defer fault.Wrap(&err, "import a file")
	return s.run(ctx, &importRun{Service: s, viewer: viewer, source: source, report: report})
}

func (s *Service) run(ctx context.Context, run *importRun) (_ Progress, err error) {
	if err := run.source.CheckDays(s.lastDay(run.viewer, run.source)); err != nil {
		return Progress{}, err
	}
	if run.usage, err = s.quota.Usage(ctx, run.viewer); err != nil {
		return Progress{}, err
	}
	if run.source.own() {
		if run.restored.Switches, err = s.switchesOf(ctx, run.viewer); err != nil {
			return Progress{}, err
		}
	}
	err = s.hobbies.WithAll(ctx, run.viewer, func(tx *postgres.Tx, all []hobby.Hobby) error {
		run.tx, run.had = tx, len(all)
		return run.inTx(ctx, all)
	})
	s.photos.Discard(ctx, run.stored, err)
	if err == nil && run.settings {
		err = s.setSwitches(ctx, run.viewer, run.restored.Switches, run.restored.SwitchesAfter)
	}
	return run.Progress, err
}

func (run *importRun) inTx(ctx context.Context, all []hobby.Hobby) error {
	plan, err := run.plan(ctx, run.tx, run.viewer, run.source, all)
	if err != nil {
		return err
	}
	if run.id == 0 {
		if run.id, err = insertImport(ctx, run.tx, run.viewer.ID, run.source.file, run.now()); err != nil {
			return err
		}
	}
	run.settings = plan.Settings
	if err := run.carryOut(ctx, plan); err != nil {
		return err
	}
	if run.Records > 0 {
		if err := run.quota.Check(ctx, run.tx, run.viewer.ID); err != nil {
			return err
		}
	}
	return finishUpload(ctx, run.tx, run.id, run.Progress, nil)
}

// importRun is one import, within its transaction.
type importRun struct {
	*Service
	Progress
	id       int64 // of its row; 0 until it has one
	tx       *postgres.Tx
	restored restored
	viewer   account.Viewer
	source   *Source
	report   func(Progress)
	had      int  // hobbies
	settings bool // the source's are restored
	hidden   record.HiddenNotes
	stored   []photo.Stored
	usage    storage.Usage // with the pictures so far, so that an archive that cannot fit stops early
}

func (run *importRun) carryOut(ctx context.Context, plan Plan) (err error) {
	if run.hidden, err = record.ReadHiddenNotes(ctx, run.tx, run.viewer.ID); err != nil {
		return err
	}
	for _, p := range plan.Hobbies {
		run.Total, run.Kept = run.Total+p.Adds(), run.Kept+p.Kept
	}
	if !run.source.own() && !slices.ContainsFunc(plan.Hobbies, func(p Planned) bool { return !p.NoRoom }) {
		return fault.Limit("", "hobby.too_many", hobby.MaxInAll)
	}
	for i, p := range plan.Hobbies {
		if p.NoRoom {
			continue
		}
		if err := run.addHobby(ctx, run.source.Hobbies[i], p); err != nil {
			return err
		}
	}
	for _, card := range run.source.Cards {
		if err := challenge.Restore(ctx, run.tx, run.viewer.ID, card); err != nil {
			return err
		}
	}
	if !run.settings {
		return nil
	}
	return run.restoreSettings(ctx) // Last, as it locks the account's row.
}

// addRecords takes the unit of the batch's amounts, and returns the ids of those that it added.
func (run *importRun) addRecords(ctx context.Context, h hobby.Hobby, batch []Record, unit string) ([]int64, error) {
	last := run.lastDay(run.viewer, run.source)
	records := make([]record.Restored, 0, len(batch))
	for _, r := range batch {
		if r.Day <= last {
			records = append(records, run.recordOf(r, unit, h.Unit))
		}
	}
	ids, err := run.records.InsertAll(ctx, run.tx, h, records)
	if err != nil {
		return nil, err
	}
	for _, r := range batch {
		if ids[r.Day] == 0 {
			continue
		}
		if run.Records++; len(r.Photos) > 0 {
			if err := run.addPhotos(ctx, ids[r.Day], r.Photos); err != nil {
				return nil, err
			}
		}
	}
	run.report(run.Progress)
	return slices.Collect(maps.Values(ids)), nil
}

// recordOf makes private what a moderator has hidden, whether the file says so or only this site knows.
// It stays hidden too only where there is a report by which an admin can undo that.
func (run *importRun) recordOf(r Record, fromUnit, toUnit string) record.Restored {
	note := r.Note
	r.toUnit(fromUnit, toUnit)
	made := record.Restored{Widest: r.Widest, Record: record.Record{
		Day: r.Day, Note: r.Note, Activity: r.Activity, Sticker: r.Sticker, Minutes: r.Minutes, Amount: r.Amount, Audience: r.Audience,
		StickerAssumed: r.Assumed, CreatedAt: run.past(r.CreatedAt, run.viewer.Calendar().Start(r.Day).Add(12*time.Hour)),
	}}
	if r.SharedAt != nil {
		made.SharedAt = new(run.past(*r.SharedAt, made.CreatedAt))
	}
	made.Hidden = ngram.Among(note, run.hidden.On(r.Day))
	onlyPhotos := note == "" && len(r.Photos) > 0
	if r.Hidden || made.Hidden || onlyPhotos && slices.Contains(run.hidden[r.Day], "") {
		made.Audience = hobby.Private
	}
	return made
}

// past returns a time from the file, or else a guess. It is never after now, which would pin a record to the top of New.
func (run *importRun) past(t, guess time.Time) time.Time {
	if t.Unix() <= 0 {
		t = guess
	}
	return slices.MinFunc([]time.Time{t, run.now()}, time.Time.Compare).UTC()
}
