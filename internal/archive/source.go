package archive

import (
	"cmp"
	"io"
	"slices"

	"pastime/internal/archive/history"
	"pastime/internal/hobby"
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
	Question *history.Question
	Format   history.Format
	LeftOut  []history.Message
	Document

	zip *history.Zip // of our own archive
}

// Read recognises a file by its content. It needs no account and no server.
// The file must stay open while the Source is used.
func Read(file File, answers history.Answers) (*Source, error) {
	result, err := history.Read(file.Name, file.Data, file.Size, answers)
	if err != nil {
		return nil, err
	}
	source := &Source{Question: result.Question, Format: result.Format, LeftOut: result.LeftOut, zip: result.Archive}
	if source.own() {
		return source, source.readManifest()
	}
	for i, h := range result.Hobbies {
		source.Hobbies = append(source.Hobbies, convert(h))
		result.Hobbies[i].Days = nil // so that a large file is not in memory twice
	}
	return source, nil
}

func (s *Source) own() bool { return s.zip != nil }

// convert makes another tracker's hobby private. Its colour and times are left for the import to choose.
func convert(from history.Hobby) Hobby {
	h := Hobby{
		Name: from.Name, Purpose: from.Purpose, Unit: from.Unit, Archived: from.Archived, Pauses: from.Pauses,
		Category: hobby.Other, GoalDays: hobby.DefaultGoal, Audience: hobby.Private,
		Targets: []hobby.Target{{Rhythm: hobby.Rhythm{PerWeek: from.PerWeek}}}, Records: make([]Record, len(from.Days)),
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
