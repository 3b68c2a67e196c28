package history

import "strings"

type beaverHabit struct {
	Name    string
	Status  string
	Records []struct {
		Day  string
		Done truthy
		Text string
	}
	Period *struct {
		Times float64 `json:"target_count"`
		Count float64 `json:"period_count"`
		Type  string  `json:"period_type"`
	}
	Tags, Star truthy
}

var beaverPeriods = map[string]float64{"D": 1, "W": 7, "M": 30, "Y": 365}

// beaver reads Beaver Habit Tracker's export, which keeps the days that were unticked and the habits that were deleted.
func (r *reading) beaver(at place, data []byte) error {
	var file struct{ Habits []beaverHabit }
	if err := decodeJSON(at, data, &file); err != nil {
		return err
	}
	for _, habit := range file.Habits {
		if habit.Status == "soft_delete" {
			r.leaveDeleted(at, habit.Name)
		} else if err := r.beaverHabit(at, habit); err != nil {
			return err
		}
	}
	return nil
}

func (r *reading) leaveDeleted(at place, name string) {
	r.leaveOut(at, "history.left_deleted", Args{Name: name})
	r.lose(at, "history.only_deleted", Args{Name: name})
}

func (r *reading) beaverHabit(at place, habit beaverHabit) error {
	d, err := r.startHobby(at, jsonText(habit.Name))
	if err != nil {
		return err
	}
	d.Archived = strings.HasPrefix(habit.Status, "archive")
	r.leaveFields(at, map[string]truthy{"tags": habit.Tags, "star": habit.Star})
	if p := habit.Period; p != nil && p.Times >= 1 && p.Count*beaverPeriods[p.Type] >= 1 {
		d.Targets = always(r.rhythmOf(at, d, p.Times, p.Count*beaverPeriods[p.Type]))
	} else if p != nil {
		r.leaveOut(at, "history.left_rhythm", Args{Name: d.Name, Value: p.Type})
	}
	for _, record := range habit.Records {
		date, err := r.jsonDay(at, d, record.Day)
		if err != nil {
			return err
		}
		if note := jsonText(record.Text); record.Done {
			r.done(d, entry{Day: Day{Date: date, Note: note}, at: at})
		} else {
			r.notDone(at, d, note)
		}
	}
	return nil
}
