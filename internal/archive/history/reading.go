package history

import (
	"fmt"
	"strings"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/text"
	"pastime/internal/record"
)

// reading collects what the formats find in one file.
type reading struct {
	answers Answers
	rows    int
	records int // from all grids
	copied  int // bytes of notes
	drafts  []*draft
	written map[string]*draft // by the name as the file has it, which saves folding it for every row
	folded  map[string]*draft // by that name folded
	taken   map[string]bool   // the folded names that hobbies were given
	leftOut []Message
	listed  map[subject]int // indexes into leftOut
	lost    error           // why days that the file holds were left out; it refuses a file that gives no others
	arrived bool            // whether any day did

	settled  []Question         // that have an answer, or need none
	meanings map[string]verdict // of the marks that have come up
	columns  []Column
	values   map[string]*value // some cells, by their text
	parsed   int               // cells that were not among those
	cells    int               // in all grids
	previous *day.Date         // the latest date of a grid, from which one without a year takes its own
}

// subject is what one line of the list of things left out is about.
type subject struct{ id, name string }

// draft is a hobby whose rows are still as they came.
type draft struct {
	Hobby
	entries []entry
	skipped []day.Date
}

// entry is one row's account of a day.
type entry struct {
	Day
	at      place
	seconds int    // beside Minutes
	one     bool   // Its cell is 1, which is an amount only if the hobby has others.
	origin  uint64 // tells apart rows that differ only in what is not imported
}

func newReading(answers Answers) *reading {
	return &reading{
		answers: answers,
		written: map[string]*draft{}, folded: map[string]*draft{}, taken: map[string]bool{}, listed: map[subject]int{},
		meanings: map[string]verdict{}, values: map[string]*value{},
	}
}

// leaveOut lists something that did not arrive as written. Cases with one id and name share a line.
func (r *reading) leaveOut(at place, id string, args Args) {
	about := subject{id, args.Name}
	i, ok := r.listed[about]
	if !ok {
		i, r.listed[about] = len(r.leftOut), len(r.leftOut)
		r.leftOut = append(r.leftOut, at.message(id, args))
	}
	r.leftOut[i].N++
}

// hobbyNamed returns the hobby with a name, in any spelling, and starts it if it is new.
func (r *reading) hobbyNamed(at place, name string) (d *draft, err error) {
	if d = r.written[name]; d != nil {
		return d, nil
	}
	const telling = 1000 // characters; folding can make a text many times longer
	folded := text.Key(oneLine(text.Excerpt(name, telling)))
	if d = r.folded[folded]; d == nil {
		if d, err = r.startHobby(at, name); err != nil {
			return nil, err
		}
	}
	r.written[name], r.folded[folded] = d, d
	return d, nil
}

// startHobby starts a hobby of its own, under a name that fits and that no other has.
func (r *reading) startHobby(at place, written string) (*draft, error) {
	if len(r.drafts) == hobby.MaxInAll {
		return nil, at.tooLarge("history.too_many_hobbies", hobby.MaxInAll)
	}
	written = oneLine(written)
	name := shorten(written, hobby.MaxName)
	if text.Blank(name) {
		return nil, at.fault("history.no_hobby", Args{})
	}
	for n, stem := 2, name; r.taken[text.Key(name)]; n++ {
		number := fmt.Sprintf(" (%d)", n)
		name = shorten(stem, hobby.MaxName-len(number)) + number
	}
	if name != written {
		r.leaveOut(at, "history.left_renamed", Args{Name: name, Value: written, Limit: hobby.MaxName})
	}
	d := &draft{Hobby: Hobby{Name: name, Category: hobby.Other, Targets: always(hobby.EveryDay)}}
	r.drafts, r.taken[text.Key(name)] = append(r.drafts, d), true
	return d, nil
}

// describe gives a hobby its purpose, unless it has one.
func (r *reading) describe(at place, d *draft, purpose string) {
	if d.Purpose == "" {
		d.Purpose = r.fit(at, d, oneLine(purpose), hobby.MaxPurpose, "history.left_long_purpose")
	}
}

// done notes a day on which a hobby was done.
func (r *reading) done(d *draft, e entry) {
	if r.recordable(e.at, d, e.Date) {
		d.entries = append(d.entries, e)
		r.arrived = r.arrived || e.Date <= farFuture
	}
}

func always(rhythm hobby.Rhythm) []hobby.Target { return []hobby.Target{{Rhythm: rhythm}} }

// copyNote bounds the text that a file becomes, where a day's note is stored once for each of its hobbies.
func (r *reading) copyNote(at place, note string, times int) error {
	const most = 4 * MaxTableBytes
	if r.copied += len(note) * times; r.copied > most {
		return at.tooLarge("history.too_much_text", most/megabyte)
	}
	return nil
}

// notDone lists the note of a day that gets no record.
func (r *reading) notDone(at place, d *draft, note string) {
	if note != "" {
		r.leaveOut(at, "history.left_note", Args{Name: d.Name, Value: note})
	}
}

// skip notes a day that becomes a pause.
func (r *reading) skip(d *draft, e entry) {
	r.notDone(e.at, d, e.Note)
	if r.recordable(e.at, d, e.Date) {
		d.skipped = append(d.skipped, e.Date)
	}
}

// lose notes a reason to refuse the file if none of its days arrive.
func (r *reading) lose(at place, id string, args Args) {
	if r.lost == nil {
		r.lost = at.fault(id, args)
	}
}

// farFuture is past any slip of a clock, and before today's date in the Buddhist calendar.
var farFuture = day.New(2400, 1, 1)

func (r *reading) recordable(at place, d *draft, date day.Date) bool {
	if date < record.Earliest || date > farFuture {
		r.lose(at, "history.other_calendar", Args{Value: date.String(), Limit: record.Earliest.Time().Year()})
	}
	if date < record.Earliest {
		r.leaveOut(at, "history.left_too_early", Args{Name: d.Name, Limit: record.Earliest.Time().Year()})
	}
	return date >= record.Earliest
}

// fit shortens a text that is past its limit, and lists that under the given id.
func (r *reading) fit(at place, d *draft, s string, most int, id string) string {
	short := shorten(s, most)
	if short != s {
		r.leaveOut(at, id, Args{Name: d.Name, Limit: most})
	}
	return short
}

// result refuses a file that gives no days.
func (r *reading) result(at place, format Format) (Result, error) {
	switch {
	case r.arrived:
	case r.lost != nil:
		return Result{}, r.lost
	case len(r.drafts) == 0:
		return Result{}, at.fault("history.no_hobbies", Args{})
	default:
		return Result{}, at.fault("history.no_days", Args{N: len(r.drafts), Name: r.drafts[0].Name})
	}
	hobbies := make([]Hobby, len(r.drafts))
	for i, d := range r.drafts {
		d.Days = r.mergeDays(d)
		d.Pauses = pausesOf(d.skipped, d.Days)
		hobbies[i], d.entries = d.Hobby, nil
	}
	return Result{Format: format, Hobbies: hobbies, LeftOut: r.leftOut}, nil
}

func shorten(s string, most int) string {
	if text.Fits(s, most) {
		return s
	}
	return text.Excerpt(s, most-1)
}

// oneLine makes one space of each run of white space and control characters, and removes direction controls.
func oneLine(s string) string {
	var line strings.Builder
	for word := range strings.FieldsSeq(text.Printable(s)) {
		if line.Len() > 0 {
			line.WriteByte(' ')
		}
		line.WriteString(word)
	}
	return line.String()
}

// joinDistinct joins texts, passing over empty ones and repeats.
func joinDistinct(separator string, texts ...string) string {
	var kept []string
	seen := map[string]bool{"": true}
	for _, s := range texts {
		if !seen[s] {
			kept, seen[s] = append(kept, s), true
		}
	}
	return strings.Join(kept, separator)
}
