// Package history reads the files that other trackers and spreadsheets write. It stores nothing.
//
// What it returns is within the limits of a hobby and a record. Rules that depend on an account are
// the caller's: days after today, hobbies that exist already, and the room left for new ones.
package history

import (
	"errors"
	"io"

	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/record"
)

const megabyte = 1 << 20

// Limits. Those on tables hold for all the tables of a zip together.
const (
	MaxTableBytes   = 50 * megabyte
	MaxRows         = 500_000
	MaxColumns      = 16_384    // of a sheet with a column for each day; a workbook has no more
	MaxCells        = 4_000_000 // days times columns, in a sheet with a column or a row for each hobby
	MaxUnlikeCells  = 500_000   // of those, as each takes time and memory of its own
	MaxBookBytes    = 100 * megabyte
	MaxArchiveBytes = 2048 * megabyte
)

// maxTitles is how many columns a table can have, unless they are days.
const maxTitles = 512

// Format says what wrote a file.
type Format string

// The formats.
const (
	Pastime   Format = "pastime"
	Loop      Format = "loop"
	HabitBull Format = "habitbull"
	Daylio    Format = "daylio"
	Strava    Format = "strava"
	HabitKit  Format = "habitkit"
	Beaver    Format = "beaver"
	Habo      Format = "habo"
	Long      Format = "long"     // a row for each day of each hobby
	Wide      Format = "wide"     // a column for each hobby
	Sideways  Format = "sideways" // a column for each day
)

// Result holds one of three things: a Question, an Archive, or Hobbies with what was left out.
type Result struct {
	Question *Question // read the file again with its answer
	Format   Format    // empty beside a Question
	Archive  *Zip      // our own archive, unread, with Manifest at its root
	Hobbies  []Hobby   // in the order of the file; no two names fold to the same
	LeftOut  []Message // what did not arrive, or arrived changed

	// How the file was read, as far as the person can change that. These come with a Fault too.
	Settled []Question
	Columns []Column
}

// Hobby is a hobby as a file tells it.
type Hobby struct {
	Name         string
	Purpose      string
	Unit         string
	Category     hobby.Category
	Targets      []hobby.Target // oldest first; every day if the file does not say
	Minutes      int            // of a usual session
	WeeklyAmount amount.Amount
	Archived     bool
	Days         []Day       // oldest first, one for each date; may be empty
	Pauses       []day.Range // oldest first; none touch each other or a day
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
	r := newReading(answers)
	result, err := r.file(place{file: name}, io.NewSectionReader(file, 0, size))
	if open, ok := errors.AsType[unanswered](err); ok {
		return Result{Question: open.Question}, nil
	}
	result.Settled, result.Columns = r.settled, r.columns
	return result, err
}
