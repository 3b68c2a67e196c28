package archive

import (
	"cmp"
	"io"
	"slices"

	"pastime/internal/account"
	"pastime/internal/archive/history"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/record"
)

// File is an upload, or a file on disk.
type File struct {
	Name string // only for messages
	Data io.ReaderAt
	Size int64
}

// Source is a file that has been read and checked, or a question that must be answered before it can be.
type Source struct {
	Reading
	Document

	file File
	zip  *history.Zip // of our own archive
}

// Reading is how a file was read.
type Reading struct {
	Question *history.Question
	Format   history.Format
	LeftOut  []history.Message
	Settled  []history.Question
	Columns  []history.Column
}

// Read recognises a file by its content. It needs no account and no server. The file must stay open while the Source is used.
// With a refusal, the Source says only how far the file was understood.
func Read(file File, answers history.Answers) (*Source, error) {
	result, err := history.Read(file.Name, file.Data, file.Size, answers)
	source := &Source{file: file, zip: result.Archive, Reading: Reading{
		Question: result.Question, Format: result.Format, LeftOut: result.LeftOut, Settled: result.Settled, Columns: result.Columns,
	}}
	if source.own() {
		return source, source.readManifest()
	}
	for i, h := range result.Hobbies {
		source.Hobbies = append(source.Hobbies, convert(h))
		result.Hobbies[i].Days = nil // so that a large file is not in memory twice
	}
	return source, err
}

// Read is the package's Read for a file that is the viewer's, whose calendar it goes by.
func (s *Service) Read(viewer account.Viewer, file File, answers history.Answers) (*Source, error) {
	answers.Calendar = viewer.Calendar()
	source, err := Read(file, answers)
	if err != nil || source.Question != nil {
		return source, err
	}
	return source, source.CheckDays(s.lastDay(viewer, source))
}

// CheckDays refuses a source that has no day up to the last that can be imported. Our own archive needs none.
func (s *Source) CheckDays(last day.Date) error {
	var first *day.Date
	for _, h := range s.Hobbies {
		if len(h.Records) > 0 && (first == nil || h.Records[0].Day < *first) {
			first = &h.Records[0].Day
		}
	}
	switch {
	case s.own():
	case first == nil:
		return fault.Field("", "import.no_days_chosen")
	case *first > last:
		return refusal(fault.Invalid, "import.all_future", history.Args{File: s.file.Name, Value: first.String()})
	}
	return nil
}

func (s *Source) own() bool { return s.zip != nil }

// convert makes another tracker's hobby private. Its colour and times are left for the import to choose.
func convert(from history.Hobby) Hobby {
	h := Hobby{
		Name: from.Name, Purpose: from.Purpose, Category: from.Category, Archived: from.Archived, Targets: from.Targets, Pauses: from.Pauses,
		Minutes: from.Minutes, Unit: from.Unit, WeeklyAmount: from.WeeklyAmount,
		GoalDays: hobby.DefaultGoal, Audience: hobby.Private, Records: make([]Record, len(from.Days)),
	}
	for i, d := range slices.Backward(from.Days) { // The latest activities are the ones to keep.
		h.Records[i] = Record{
			Day: d.Date, Note: d.Note, Activity: d.Activity, Minutes: d.Minutes, Amount: d.Amount,
			Sticker: cmp.Or(d.Sticker, record.Stickers[0]), Assumed: d.Sticker == "", Audience: hobby.Private,
		}
		if d.Activity != "" && len(h.Activities) < hobby.MaxActivities && !slices.Contains(h.Activities, d.Activity) {
			h.Activities = append(h.Activities, d.Activity)
		}
	}
	return h
}
