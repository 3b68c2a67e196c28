// Package history reads the files that other trackers and spreadsheets write. It stores nothing.
//
// What it returns is within the limits of a hobby and a record. Rules that depend on an account are
// the caller's: days after today, hobbies that exist already, and the room left for new ones.
package history

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"

	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/record"
)

const megabyte = 1 << 20

// Limits. Those on tables hold for all the tables of a zip together.
const (
	MaxTableBytes   = 50 * megabyte
	MaxRows         = 500_000
	MaxColumns      = 256
	MaxArchiveBytes = 2048 * megabyte
)

// Format says what wrote a file.
type Format string

// The formats.
const (
	Pastime   Format = "pastime"
	Loop      Format = "loop"
	HabitBull Format = "habitbull"
	Daylio    Format = "daylio"
	Plain     Format = "csv"
)

// Result holds one of three things: a Question, an Archive, or Hobbies with what was left out.
type Result struct {
	Question *Question // read the file again with its answer
	Format   Format    // empty beside a Question
	Archive  *Zip      // our own archive, unread, with Manifest at its root
	Hobbies  []Hobby   // in the order of the file; no two names fold to the same
	LeftOut  []Message // what did not arrive, or arrived changed
}

// Hobby is a hobby as a file tells it.
type Hobby struct {
	Name     string
	Purpose  string
	Unit     string
	PerWeek  int // hobby.Daily if the file does not say
	Archived bool
	Days     []Day       // oldest first, one for each date; may be empty
	Pauses   []day.Range // oldest first; none touch each other or a day
}

// Day is a day on which a hobby was done.
type Day struct {
	Date     day.Date
	Note     string
	Minutes  int
	Amount   amount.Amount
	Activity string
	Sticker  record.Sticker // empty if the file does not say
}

// Read recognises a file by its content and reads it. The name serves only in messages.
// An error that the person can put right is a *Fault.
func Read(name string, file io.ReaderAt, size int64, answers Answers) (Result, error) {
	if err := answers.check(); err != nil {
		return Result{}, err
	}
	r := newReading(answers)
	result, err := r.file(place{file: name}, io.NewSectionReader(file, 0, size))
	if open, ok := errors.AsType[unanswered](err); ok {
		return Result{Question: open.Question}, nil
	}
	return result, err
}

func (r *reading) file(at place, file *io.SectionReader) (Result, error) {
	head := make([]byte, min(file.Size(), headBytes))
	if _, err := io.ReadFull(file, head); err != nil {
		return Result{}, fmt.Errorf("read %s: %w", at.file, err)
	}
	if bytes.HasPrefix(head, []byte(zipSignature)) {
		return r.zip(at, file)
	}
	if advice := adviceOnFile(head); advice != "" {
		return Result{}, at.fault(advice, Args{})
	}
	if file.Size() > MaxTableBytes {
		return Result{}, at.tooLarge("history.too_large", MaxTableBytes/megabyte)
	}
	return r.csv(at, io.MultiReader(bytes.NewReader(head), file), file.Size())
}

func (r *reading) zip(at place, file *io.SectionReader) (Result, error) {
	z, err := OpenZip(at.file, file, file.Size())
	if err != nil {
		return Result{}, err
	}
	switch manifests := z.find(Manifest); {
	case len(manifests) == 1:
		return Result{Format: Pastime, Archive: z.beside(manifests[0])}, nil
	case len(manifests) > 1:
		return Result{}, at.fault("history.zip_several", Args{})
	}
	if advice := adviceOnZip(z); advice != "" {
		return Result{}, at.fault(advice, Args{})
	}
	if z.unpacked > MaxTableBytes {
		return Result{}, at.tooLarge("history.too_large", MaxTableBytes/megabyte)
	}
	switch lists, names := z.find(loopHabits), z.Names(); {
	case len(names) == 0:
		return Result{}, at.fault("history.empty", Args{})
	case len(names) == 1:
		return r.zippedCSV(z, names[0])
	case len(lists) == 1:
		return r.loop(at, z.beside(lists[0]))
	case len(lists) == 0 && slices.ContainsFunc(names, func(name string) bool { return hasLoopName(path.Base(name)) }):
		return Result{}, at.fault("history.use_whole_loop_zip", Args{})
	}
	return Result{}, at.fault("history.zip_several", Args{})
}

func (r *reading) zippedCSV(z *Zip, name string) (Result, error) {
	data, err := z.ReadFile(name, MaxTableBytes)
	if err != nil {
		return Result{}, err
	}
	at := place{file: name}
	if advice := adviceOnFile(data); advice != "" {
		return Result{}, at.fault(advice, Args{})
	}
	return r.csv(at, bytes.NewReader(data), int64(len(data)))
}

// csv reads a file that is one table.
func (r *reading) csv(at place, data io.Reader, size int64) (Result, error) {
	t, err := r.decode(at, data, size)
	if err != nil {
		return Result{}, err
	}
	var format Format
	switch {
	case t.findHeader("fulldate", "activities"):
		format, err = Daylio, r.daylio(t)
	case t.findHeader("habitname", "calendardate", "value"):
		format, err = HabitBull, r.habitBull(t)
	case isLoopPart(*t): // before the next, since a habit may be called Hobby
		err = at.fault("history.use_whole_loop_zip", Args{})
	case t.findHeader("date", "hobby"):
		format, err = Plain, r.plain(t)
	default:
		err = adviceOnTable(t)
	}
	if err != nil {
		return Result{}, err
	}
	return r.result(at, format)
}
