package archive

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
)

// Preview is what confirming would do, or the question that comes first, or why the answers give nothing.
type Preview struct {
	Reading
	Plan
	Refusal *fault.Error
	Samples []Sample
	Own     []string // the names of the account's active hobbies
}

// Sample is a day as it was understood.
type Sample struct {
	Place       int // of its hobby
	Hobby, Unit string
	Record
}

// Preview reads a waiting upload with the answers so far. It plans for every hobby of the file, ticked or not.
func (s *Service) Preview(ctx context.Context, viewer account.Viewer, upload Upload, choices Choices) (_ Preview, err error) {
	defer fault.Wrap(&err, "preview an import")
	free, err := s.reading.take(ctx, viewer.ID)
	if err != nil {
		return Preview{}, err
	}
	defer free()
	source, err := s.Read(viewer, s.open(ctx, upload), choices.Answers)
	preview := Preview{Reading: source.Reading}
	if refusal, ok := errors.AsType[*fault.Error](err); ok && refusal.Kind != fault.Unavailable {
		preview.Refusal = refusal
		return preview, nil
	} else if err != nil || source.Question != nil {
		return preview, err
	}
	all, err := s.hobbies.Of(ctx, viewer, viewer.ID)
	if err != nil {
		return preview, err
	}
	for _, h := range all {
		if !h.Archived {
			preview.Own = append(preview.Own, h.Name)
		}
	}
	inFile := source.Outline()
	for i, h := range source.Hobbies {
		if choices.checkMerge(h, all) == nil { // Confirming refuses a bad pick, and a bad name.
			source.Hobbies[i].Name, _ = choices.nameOf(h)
		}
	}
	preview.Plan, err = s.plan(ctx, s.db, viewer, source, all)
	for i := range preview.Hobbies {
		preview.Hobbies[i].InFile = inFile.Hobbies[i].Name
	}
	preview.Samples = source.samples()
	return preview, err
}

// samples returns the first day of each hobby, and then the second, until there are a few.
func (s *Source) samples() (samples []Sample) {
	const few = 6
	for n := range few {
		for i, h := range s.Hobbies {
			if n < len(h.Records) && len(samples) < few {
				samples = append(samples, Sample{Place: i, Hobby: h.Name, Unit: h.Unit, Record: h.Records[n]})
			}
		}
	}
	slices.SortStableFunc(samples, func(a, b Sample) int { return cmp.Compare(a.Day, b.Day) })
	return samples
}

// ConfirmChosen starts the import of the hobbies at some places of an upload's preview.
// It does nothing for an upload that has started, or that has a question open.
func (s *Service) ConfirmChosen(ctx context.Context, viewer account.Viewer, id int64, choices Choices, chosen []int) (err error) {
	defer fault.Wrap(&err, "confirm an import")
	upload, err := s.Upload(ctx, viewer, id)
	if err != nil || upload.State != Waiting {
		return err
	}
	free, err := s.reading.take(ctx, viewer.ID)
	if err != nil {
		return err
	}
	source, err := s.Read(viewer, s.open(ctx, upload), choices.Answers)
	if free(); err != nil || source.Question != nil {
		return err
	}
	own, err := s.hobbies.Of(ctx, viewer, viewer.ID)
	if err != nil {
		return err
	}
	for i, h := range source.Hobbies {
		if !slices.Contains(chosen, i) {
			choices.Skip = append(choices.Skip, i)
		} else if err := choices.checkMerge(h, own); err != nil {
			return err
		}
	}
	if err := s.checkChoices(ctx, viewer, source, choices); err != nil {
		return err
	}
	return s.Confirm(ctx, viewer, upload, choices)
}

func (s *Service) checkChoices(ctx context.Context, viewer account.Viewer, source *Source, choices Choices) error {
	if err := source.Choose(choices); err != nil {
		return err
	}
	if len(source.Hobbies) > 0 {
		return source.CheckDays(s.lastDay(viewer, source))
	}
	if plan, err := s.Plan(ctx, viewer, source); err != nil || plan.Settings {
		return err
	}
	return fault.Field("", "import.nothing_chosen")
}
