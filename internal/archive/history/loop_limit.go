package history

import (
	"path"
	"regexp"
	"strconv"
	"strings"
)

// loopKind says which way a habit's amounts count.
type loopKind int

const (
	loopAtLeast      loopKind = iota // or a habit of yes and no
	loopAtMost                       // a day counts if it has an amount within the limit, even 0
	loopUnsaid                       // before 2.3.1, Habits.csv does not say
	loopAtMostUnsaid                 // its scores give it away, but not its limit, so only 0 is sure to be within it
)

// loopLimit reads a habit's kind, and its target if it has one.
func (r *reading) loopLimit(row row, habit *loopHabit) error {
	limit, ok := parseLoopTarget(row.get("targetvalue"))
	switch kind := wordKey(row.get("targettype")); {
	case wordKey(row.get("type")) == "yesno":
		return nil
	case kind == "atleast":
		habit.limit = limit
		return nil
	case kind == "":
		habit.kind = loopUnsaid
		return nil
	case kind != "atmost":
		return row.badValue("targettype", "Target Type")
	}
	if !ok || limit < 0 {
		return row.fault("history.bad_limit", Args{Name: habit.Name, Value: row.get("targetvalue")})
	}
	habit.kind, habit.limit = loopAtMost, limit
	return nil
}

// loopFraction is a fraction as Loop writes it in any language. So its 1.125 is not 1,125, as 1.500 may be 1,500.
var loopFraction = regexp.MustCompile(`^\d+\.\d*[1-9]$`)

func parseLoopTarget(s string) (float64, bool) {
	if s = plainDigits(s); loopFraction.MatchString(s) {
		n, err := strconv.ParseFloat(s, 64)
		return n, err == nil
	}
	return parseNumber(s)
}

// findLoopKind looks at the oldest of a habit's scores. Loop starts an "at most" habit at 1 and any other
// at 0, and one day moves a score by little more than 0.05.
func (r *reading) findLoopKind(z *Zip, checkmarks string, habit *loopHabit) error {
	const high = 0.9
	name := path.Join(path.Dir(checkmarks), loopScores)
	if !z.Has(name) {
		return nil
	}
	t, err := r.loopTable(z, name, place{file: name})
	if err != nil {
		return err
	}
	scores := strings.TrimRight(t.body.rest, separators+" \n")
	oldest := scores[strings.LastIndexByte(scores, '\n')+1:]
	// The score is all that follows the date, since some versions write a decimal comma without quotes.
	if score, ok := parseNumber(strings.Trim(oldest[strings.IndexAny(oldest, separators)+1:], `"`)); ok && score > high && score <= 1 {
		habit.kind = loopAtMostUnsaid
	}
	return nil
}

func (r *reading) overLimit(habit *loopHabit, d loopDay) {
	if habit.kind == loopAtMost {
		r.leaveOut(d.at, "history.left_over_limit", Args{Name: habit.Name, Value: formatNumber(habit.limit)})
	} else {
		r.leaveOut(d.at, "history.left_limit_unknown", Args{Name: habit.Name})
		r.lose(d.at, "history.use_newer_loop", Args{Name: habit.Name})
	}
	r.notDone(d.at, habit.draft, d.Note)
}
