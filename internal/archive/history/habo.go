package history

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
)

type haboHabit struct {
	Title, Unit, Routine string
	Archived             truthy
	Deleted              truthy `json:"deleted_at"`
	Measured             truthy `json:"habitType"`
	TargetValue          float64
	Events               map[string][]json.RawMessage // a kind, a comment, and maybe an amount

	Cue, Reward, Sanction, Accountant, Notification, TwoDayRule, Categories truthy
}

// habo reads Habo's backup, which is a bare list of habits in its older versions.
func (r *reading) habo(at place, data []byte, bare bool) (err error) {
	var file struct{ Habits []haboHabit }
	if bare {
		err = decodeJSON(at, data, &file.Habits)
	} else {
		err = decodeJSON(at, data, &file)
	}
	if err != nil {
		return err
	}
	for _, habit := range file.Habits {
		if habit.Deleted {
			r.leaveDeleted(at, habit.Title)
		} else if err := r.haboHabit(at, habit); err != nil {
			return err
		}
	}
	return nil
}

func (r *reading) haboHabit(at place, habit haboHabit) error {
	d, err := r.startHobby(at, jsonText(habit.Title))
	if err != nil {
		return err
	}
	d.Archived = bool(habit.Archived)
	r.describe(at, d, jsonText(habit.Routine))
	r.leaveFields(at, map[string]truthy{
		"cue": habit.Cue, "reward": habit.Reward, "sanction": habit.Sanction, "accountant": habit.Accountant,
		"notification": habit.Notification, "twoDayRule": habit.TwoDayRule, "categories": habit.Categories,
	})
	if habit.Measured {
		r.aim(at, d, habit.TargetValue, 1, habit.Unit)
	}
	for _, when := range slices.Sorted(maps.Keys(habit.Events)) {
		if err := r.haboEvent(at, d, habit, when); err != nil {
			return err
		}
	}
	return nil
}

func (r *reading) haboEvent(at place, d *draft, habit haboHabit, when string) error {
	date, err := r.jsonDay(at, d, when)
	if err != nil {
		return err
	}
	var kind, comment string
	var n float64
	fields := slices.Concat(habit.Events[when], slices.Repeat([]json.RawMessage{[]byte("null")}, 3))
	if errors.Join(json.Unmarshal(fields[0], &kind), json.Unmarshal(fields[1], &comment), json.Unmarshal(fields[2], &n)) != nil {
		return at.fault("history.bad_event", Args{Name: d.Name, Value: when})
	}
	e := entry{Day: Day{Date: date, Note: jsonText(comment)}, at: at}
	switch kind = strings.TrimPrefix(strings.ToLower(kind), "daytype."); {
	case kind == "check" && !bool(habit.Measured):
		r.done(d, e)
	case kind == "check", kind == "progress" && n > 0:
		r.measure(d, &e, cmp.Or(n, habit.TargetValue), habit.Unit) // Habo counts a plain tick as the whole target.
		r.done(d, e)
	case kind == "skip":
		r.leaveOut(at, "history.left_skipped", Args{Name: d.Name})
		r.skip(d, e)
	case kind == "fail", kind == "clear", kind == "progress":
		r.notDone(at, d, e.Note)
	default:
		return at.fault("history.bad_event", Args{Name: d.Name, Value: when})
	}
	return nil
}
