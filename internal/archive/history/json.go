package history

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"pastime/internal/platform/day"
)

// MaxItems bounds all the lists of a JSON file together. Decoded, an item takes a whole struct, even one as short as "0,".
const MaxItems = 2 * MaxRows

// json tells the apps' files apart by the fields that only one of them has.
func (r *reading) json(t *table) (Format, error) {
	if err := r.checkEncoding(t); err != nil {
		return "", err
	}
	at, data := place{file: t.file}, []byte(t.body.rest)
	if _, all := CountItems(data); all > MaxItems {
		return "", at.tooLarge("history.too_many_rows", MaxRows)
	}
	type habit struct{ Records, Events present }
	var outline struct {
		Habits               []habit
		Completions, Hobbies present
	}
	bare := bytes.TrimSpace(data)[0] == '['
	err := decodeJSON(at, data, &outline)
	if bare {
		err = decodeJSON(at, data, &outline.Habits)
	}
	switch {
	case err != nil && !json.Valid(data):
		return "", err
	case bool(outline.Hobbies):
		return "", at.fault("history.use_zip_not_json", Args{})
	case bool(outline.Completions) && outline.Habits != nil:
		return HabitKit, r.habitKit(at, data)
	case slices.ContainsFunc(outline.Habits, func(h habit) bool { return bool(h.Events) }):
		return Habo, r.habo(at, data, bare)
	case !bare && slices.ContainsFunc(outline.Habits, func(h habit) bool { return bool(h.Records) }):
		return Beaver, r.beaver(at, data)
	case err == nil && outline.Habits != nil && len(outline.Habits) == 0:
		return "", at.fault("history.no_hobbies", Args{})
	}
	return "", at.fault("history.unknown_json", Args{})
}

func decodeJSON[T any](at place, data []byte, into *T) error {
	if err := json.Unmarshal(data, into); err != nil {
		return Unreadable(at.file, data, err)
	}
	return nil
}

// Unreadable turns an error of encoding/json into a Fault that names the line.
func Unreadable(file string, data []byte, err error) error {
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset, err = mismatch.Offset, errors.New(mismatch.Field+": "+mismatch.Value)
	}
	at := place{file, 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n"))}
	return at.fault("history.not_json", Args{Value: err.Error()})
}

// present decodes a field as whether the file has it.
type present bool

func (p *present) UnmarshalJSON([]byte) error {
	*p = true
	return nil
}

// truthy decodes a field as whether it holds anything: apps write a yes as true or as 1, and a no as false, 0 or null.
type truthy bool

var falsy = setOf(`null false 0 "" [] {} "false"`)

func (t *truthy) UnmarshalJSON(data []byte) error {
	*t = truthy(!falsy[string(data)])
	return nil
}

// leaveFields lists the fields of an app's file that hold something for which Pastime has no place.
func (r *reading) leaveFields(at place, fields map[string]truthy) {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if fields[name] {
			r.leaveOut(at, "history.left_field", Args{Name: name})
		}
	}
}

// jsonDay reads the date with which a text starts, and counts it as a row.
func (r *reading) jsonDay(at place, d *draft, written string) (day.Date, error) {
	date, err := day.Parse(written[:min(len(written), len(time.DateOnly))])
	if err != nil {
		return 0, at.fault("history.bad_json_date", Args{Name: d.Name, Value: written})
	}
	return date, r.count(at)
}

// jsonText makes a text of an app's fit for a note.
func jsonText(s string) string {
	return tidy(unixLines(s))
}

// CountItems counts the items of the outermost list of some JSON, and those of all its lists. An empty list counts as one.
func CountItems(data []byte) (outermost, all int) {
	const deepest = 10_000 // encoding/json refuses more
	var open []byte
	inText := false
	for i := 0; i < len(data) && len(open) <= deepest; i++ {
		c := data[i]
		switch {
		case inText && c == '\\':
			i++
		case c == '"':
			inText = !inText
		case inText:
		case c == '[' || c == '{':
			open = append(open, c)
		case (c == ']' || c == '}') && len(open) > 0:
			open = open[:len(open)-1]
		}
		if !inText && (c == '[' || c == ',') && len(open) > 0 && open[len(open)-1] == '[' {
			if all++; len(open) == 1 {
				outermost++
			}
		}
	}
	return outermost, all
}
