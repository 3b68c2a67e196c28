package history

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
)

type habitKitFile struct {
	Habits []struct {
		ID, Name, Description, Unit string
		Archived, IsInverse         truthy
		Icon, Emoji, Color          truthy
	}
	Completions           []habitKitCompletion
	Intervals             []habitKitInterval
	Reminders, Categories truthy
}

type habitKitCompletion struct {
	HabitID, Date, Note string
	Offset              *float64 `json:"timezoneOffsetInMinutes"`
	Amount              *float64 `json:"amountOfCompletions"` // 1 if it is missing
}

// habitKitInterval is a habit's goal from a date on.
type habitKitInterval struct {
	HabitID, Type, StartDate string
	Times                    float64 `json:"requiredNumberOfCompletions"`
	PerDay                   float64 `json:"requiredNumberOfCompletionsPerDay"`
}

type habitKitHabit struct {
	*draft
	unit    string
	inverse bool
	offset  *float64 // of its first completion, as its goals have none
}

var habitKitPeriods = map[string]float64{"week": 7, "month": 30}

// habitKit reads HabitKit's export, whose completions and goals name their habit by its id.
func (r *reading) habitKit(at place, data []byte) error {
	var file habitKitFile
	if err := decodeJSON(at, data, &file); err != nil {
		return err
	}
	habits := map[string]*habitKitHabit{}
	for _, habit := range file.Habits {
		d, err := r.startHobby(at, jsonText(habit.Name))
		if err != nil {
			return err
		}
		d.Archived = bool(habit.Archived)
		r.describe(at, d, jsonText(habit.Description))
		r.leaveFields(at, map[string]truthy{"icon": habit.Icon || habit.Emoji, "color": habit.Color})
		habits[habit.ID] = &habitKitHabit{draft: d, unit: habit.Unit, inverse: bool(habit.IsInverse)}
	}
	r.leaveFields(at, map[string]truthy{"reminders": file.Reminders, "categories": file.Categories})
	for _, c := range file.Completions {
		if habit := habits[c.HabitID]; habit == nil {
			r.leaveOut(at, "history.left_orphans", Args{Value: c.Date})
		} else if err := r.habitKitCompletion(at, habit, c); err != nil {
			return err
		}
	}
	goals := map[string][]habitKitInterval{}
	for _, goal := range file.Intervals {
		goals[goal.HabitID] = append(goals[goal.HabitID], goal)
	}
	for _, habit := range file.Habits {
		r.habitKitGoals(at, habits[habit.ID], goals[habit.ID])
	}
	return nil
}

var namesZone = regexp.MustCompile(`:\d\d(\.\d+)? ?(Z|UTC|[+-]\d\d:?\d\d)$`)

// habitKitDay reads a time in UTC, on a clock that was so many minutes ahead. Without those it is the person's own.
func (r *reading) habitKitDay(written string, offset *float64) string {
	date := parseDate(written)[0]
	since, _ := parseTime(written)
	instant := date.Time().Add(since)
	switch {
	case date == noDate || !namesZone.MatchString(written): // It is local already, or will be refused.
		return written
	case offset == nil:
		return day.Of(instant.In(r.calendar().Zone)).String()
	}
	return day.Of(instant.Add(time.Duration(*offset) * time.Minute)).String()
}

func (r *reading) habitKitCompletion(at place, habit *habitKitHabit, c habitKitCompletion) error {
	date, err := r.jsonDay(at, habit.draft, r.habitKitDay(c.Date, c.Offset))
	if err != nil {
		return err
	}
	habit.offset = cmp.Or(habit.offset, c.Offset)
	e, n := entry{Day: Day{Date: date, Note: jsonText(c.Note)}, at: at}, *cmp.Or(c.Amount, new(1.0))
	if n > 0 && habit.inverse {
		err = r.ask(Question{
			Message: at.message("history.ask_inverse", Args{Name: habit.Name}), Topic: AboutInverse,
			Answer: string(r.answers.Inverse), Choices: choicesOf("history.inverse_", inverseMeanings),
		})
		if r.answers.Inverse == Missed {
			r.leaveOut(at, "history.left_slips", Args{Name: habit.Name})
			n = 0
		}
	}
	if n <= 0 {
		r.notDone(at, habit.draft, e.Note)
		return err
	}
	r.tally(habit.draft, &e, n, habit.unit)
	r.done(habit.draft, e)
	return err
}

// habitKitGoals gives each goal's rhythm the days from its start, and takes the aim from the latest.
func (r *reading) habitKitGoals(at place, habit *habitKitHabit, goals []habitKitInterval) {
	const most = 1000
	slices.SortStableFunc(goals, func(a, b habitKitInterval) int { return cmp.Compare(a.StartDate, b.StartDate) })
	var targets []hobby.Target
	for _, goal := range goals[max(0, len(goals)-most):] {
		target := hobby.Target{Rhythm: hobby.EveryDay}
		if days := habitKitPeriods[goal.Type]; days > 0 && goal.Times >= 1 {
			target.Rhythm = r.rhythmOf(at, habit.draft, goal.Times, days)
		} else if goal.Type != "day" && goal.Type != "none" {
			r.leaveOut(at, "history.left_rhythm", Args{Name: habit.Name, Value: goal.Type})
		}
		if since, err := day.Parse(r.habitKitDay(goal.StartDate, habit.offset)); err == nil && len(targets) > 0 {
			target.Since = max(since, targets[len(targets)-1].Since)
		}
		targets = slices.DeleteFunc(targets, func(earlier hobby.Target) bool { return earlier.Since >= target.Since })
		if len(targets) == 0 || targets[len(targets)-1].Rhythm != target.Rhythm {
			targets = append(targets, target)
		}
	}
	if len(goals) == 0 {
		return
	}
	habit.Targets = targets
	if perDay := goals[len(goals)-1].PerDay; perDay > 1 && isMinutes(habit.unit) {
		r.aim(at, habit.draft, perDay, 1, habit.unit)
	} else if rhythm := targets[len(targets)-1].Rhythm; perDay > 1 {
		r.aim(at, habit.draft, perDay*float64(rhythm.PerWeek+rhythm.PerMonth), int(cmp.Or(habitKitPeriods[string(rhythm.Span())], hobby.Daily)), habit.unit)
	}
}
