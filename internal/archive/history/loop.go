package history

import (
	"bytes"
	"cmp"
	"path"
	"strconv"
	"strings"
)

const (
	loopHabits     = "habits.csv"
	loopCheckmarks = "checkmarks.csv"
	loopScores     = "Scores.csv"
)

// loopHabit is a row of Habits.csv.
type loopHabit struct {
	*draft
	at      place
	unit    string
	kind    loopKind
	limit   float64 // the target, of either kind
	hasFile bool
	hasRows bool
}

// loop reads the list of habits, then each habit's own checkmarks. A folder's name loses what is not
// ASCII, so only its number ties it to a habit. The checkmarks at the root are malformed in several versions.
func (r *reading) loop(at place, z *Zip) (Result, error) {
	habits, byPosition, err := r.loopList(z)
	if err != nil {
		return Result{}, err
	}
	var root string
	for _, name := range z.find(loopCheckmarks) {
		folder := path.Dir(name)
		if folder == "." {
			root = name
			continue
		}
		number, _, _ := strings.Cut(folder, " ")
		position, ok := parseWhole(number)
		habit := byPosition[position]
		if !ok || habit == nil {
			r.leaveOut(place{file: name}, "history.left_folder", Args{})
			r.lose(at, "history.use_whole_loop_zip", Args{})
			continue
		}
		if habit.hasFile {
			return Result{}, at.fault("history.zip_twice", Args{Value: name})
		}
		habit.hasFile = true
		if err := r.loopDays(z, name, habit); err != nil {
			return Result{}, err
		}
	}
	withRows := 0
	for _, habit := range habits {
		if habit.hasRows {
			withRows++
		} else if !habit.hasFile {
			r.leaveOut(habit.at, "history.left_no_checkmarks", Args{Name: habit.Name})
			r.lose(at, "history.use_whole_loop_zip", Args{})
		}
	}
	if withRows < len(habits) && r.habitsDoneAtRoot(z, root) > withRows {
		return Result{}, at.fault("history.use_whole_loop_zip", Args{})
	}
	return r.result(at, Loop)
}

// habitsDoneAtRoot counts the columns of the root's checkmarks that have a done day, as far as they can be read.
// It passes over their header, in which several versions leave names unquoted.
func (r *reading) habitsDoneAtRoot(z *Zip, name string) int {
	t, err := r.loopTable(z, name, place{})
	if err != nil {
		return 0
	}
	_, t.body.rest, _ = strings.Cut(t.body.rest, "\n")
	t.assumeHeader()
	done := map[int]bool{}
	_ = t.each(func(row row) error {
		for i, cell := range row.cells[1:] {
			if value, _ := parseLoopValue(cell); value == loopDone || value > loopSkip {
				done[i] = true
			}
		}
		return nil
	})
	return len(done)
}

func (r *reading) loopTable(z *Zip, name string, at place) (*table, error) {
	data, err := z.ReadFile(name, MaxTableBytes)
	if err != nil {
		return nil, err
	}
	return r.decode(at, bytes.NewReader(data), int64(len(data)))
}

func (r *reading) loopList(z *Zip) (habits []*loopHabit, byPosition map[int64]*loopHabit, err error) {
	at := place{file: "Habits.csv", line: 1}
	t, err := r.loopTable(z, loopHabits, at)
	if err != nil {
		return nil, nil, err
	}
	if !t.findHeader("position", "name") {
		return nil, nil, at.fault("history.not_loop", Args{})
	}
	err = r.admit(t, "position", "name", "type", "question", "description", "unit", "targettype", "targetvalue",
		"archived", "numrepetitions", "interval", "frequencynumerator", "frequencydenominator")
	if err != nil {
		return nil, nil, err
	}
	byPosition = map[int64]*loopHabit{}
	err = t.each(func(row row) error {
		position, ok := parseWhole(row.get("position"))
		if !ok || byPosition[position] != nil {
			return row.badValue("position", "Position")
		}
		d, err := r.startHobby(row.place, row.get("name"))
		if err != nil {
			return err
		}
		habit := &loopHabit{draft: d, at: row.place, unit: row.get("unit")}
		habits, byPosition[position] = append(habits, habit), habit
		r.describe(row.place, d, joinDistinct(" · ", row.get("description"), row.get("question")))
		if d.Archived, err = strconv.ParseBool(cmp.Or(row.get("archived"), "false")); err != nil {
			return row.badValue("archived", "Archived?")
		}
		if err := r.loopLimit(row, habit); err != nil {
			return err
		}
		return r.loopTarget(row, habit)
	})
	return habits, byPosition, err
}

// loopTarget turns a habit's frequency into its rhythm, and a target that is to be reached in those days into its aim.
func (r *reading) loopTarget(row row, d *loopHabit) error {
	times := cmp.Or(row.get("frequencynumerator"), row.get("numrepetitions"), "1")
	days := cmp.Or(row.get("frequencydenominator"), row.get("interval"), "1")
	numerator, _ := parseWhole(times)
	denominator, _ := parseWhole(days)
	if numerator < 1 || denominator < 1 {
		return row.fault("history.bad_frequency", Args{Value: times + "/" + days})
	}
	if d.kind == loopAtMost { // Its frequency is how long the limit lasts, and it is kept every day.
		if denominator > numerator {
			r.leaveOut(row.place, "history.left_limit_period", Args{Name: d.Name, Value: formatNumber(d.limit), Limit: int(denominator)})
		}
		return nil
	}
	d.Targets = always(r.rhythmOf(row.place, d.draft, float64(numerator), float64(denominator)))
	r.aim(row.place, d.draft, d.limit, int(denominator), d.unit)
	return nil
}
