package history

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"pastime/internal/platform/text"
)

// kind is what sort of thing a cell holds.
type kind uint8

const (
	blankCell     kind = iota
	markCell           // yes, no, a tick, x or skip
	numberCell         // 4.5
	measureCell        // 5 km
	durationCell       // 30 min, 1h 30m, 0:45:00
	clockCell          // 7:30, which may be a time of day or a length of time
	dateCell           // with its year
	shortDateCell      // without
	figureCell         // 50%, $5, 72 kg
	symbolCell         // a sign whose meaning only its writer knows
	textCell
	kinds
)

// value is a cell of a person's own sheet, as it reads by itself.
type value struct {
	text   string
	kind   kind
	says   verdict
	remark bool     // More than the mark is written, as in "yes, in the park".
	number string   // of a number or a measure, as it is written
	n      float64  // that number if its decimal mark is a point; a duration's seconds; a clock's hours
	unit   string   // of a measure
	dates  readings // of a date
}

var (
	figurePattern   = regexp.MustCompile(`^[-(]?(\p{Sc} ?-?[\d., ]+|[A-Z]{1,3}\p{Sc} ?[\d., ]+|[\d., ]+(%|\p{Sc}|원|만원|점|주차|일차|°[CF]?|(?i:kg|lbs?|kcal|usd|eur|krw|gbp|pts?|days?)))\)?$`)
	measurePattern  = regexp.MustCompile(`^(\d[\d.,]*(?: \d{3})*) ?(\pL[\pL-]{0,19})\.?$`)
	hoursPattern    = regexp.MustCompile(`^(\d{1,2}) ?(?:h|hrs?|hours?|시간) ?(\d{1,2}) ?(?:m|mins?|minutes?|분)?$`)
	clockPattern    = regexp.MustCompile(`^(?:(오전|오후) )?(\d{1,3}):(\d\d)(?::(\d\d))?(?: ?([ap])\.?m\.?)?$`)
	remarkedPattern = regexp.MustCompile(`^(?:(yes|no|done)\s*[-–,:(]|(\p{So}))\s*\S`)
)

// value reads a cell, and remembers some, as a sheet has few different ones.
func (r *reading) value(cell string) *value {
	const remembered = 20_000
	v := r.values[cell]
	if v == nil {
		r.parsed++
		if v = parseValue(tidy(unguardCell(cell))); len(r.values) < remembered {
			r.values[cell] = v
		}
	}
	return v
}

func parseValue(cell string) *value {
	v, plain := &value{text: cell, kind: textCell, says: parseVerdict(cell)}, plainDigits(cell)
	switch {
	case cell == "":
		v.kind = blankCell
	case v.readNumber(plain):
		v.kind = numberCell
	case figurePattern.MatchString(plain):
		v.kind = figureCell
	case v.says != saysUnclear:
		v.kind = markCell
	case strings.ContainsAny(plain, "0123456789") && v.readDigits(strings.ToLower(plain)):
	case v.readRemarked(strings.ToLower(plain)):
	case text.Fits(cell, 1) && !strings.ContainsFunc(cell, unicode.IsLetter), cell == "ü", cell == "û": // Those are Wingdings.
		v.kind = symbolCell
	}
	return v
}

func (v *value) readNumber(number string) (ok bool) {
	if v.n, ok = parseNumber(number); !ok && isGrouped(number) {
		v.n, ok = cmp.Or(decimalShown(number), Point).read(number)
	}
	if ok {
		v.number = number
	}
	return ok
}

// readDigits reads the kinds that have digits and more.
func (v *value) readDigits(s string) bool {
	if clock := clockPattern.FindStringSubmatch(s); clock != nil {
		v.kind, v.n = clockCell, float64(atoi(clock[2]))
		if clock[1]+clock[5] != "" {
			v.n = 12 // It is a time of day, whichever hour it is.
		} else if clock[4] != "" {
			v.kind, v.n = durationCell, float64(atoi(clock[2])*3600+atoi(clock[3])*60+atoi(clock[4]))
		}
	} else if parts := hoursPattern.FindStringSubmatch(s); parts != nil {
		v.kind, v.n = durationCell, float64(atoi(parts[1])*3600+atoi(parts[2])*60)
	} else if v.dates = parseDate(s); v.dates != certain(noDate) {
		v.kind = dateCell
	} else if v.dates = parseShortDate(s); v.dates != certain(noDate) {
		v.kind = shortDateCell
	} else if parts := measurePattern.FindStringSubmatch(s); parts != nil && v.readNumber(parts[1]) {
		v.kind, v.unit = measureCell, parts[2]
	}
	return v.kind != textCell
}

// readRemarked reads a mark that is followed by more, or that is repeated.
func (v *value) readRemarked(s string) bool {
	parts := remarkedPattern.FindStringSubmatch(s)
	if parts == nil {
		return false
	}
	says := parseVerdict(parts[1] + parts[2])
	if says&(saysDone|saysNo) != 0 {
		v.kind, v.says, v.remark = markCell, says, true
	}
	return v.remark
}

// isTime reports whether the cell can only be a length of time.
func (v *value) isTime() bool {
	return v.kind == durationCell || v.kind == measureCell && (minuteNames[v.unit] || hourNames[v.unit])
}

// isSure reports whether the cell says by itself if its hobby was done.
func (v *value) isSure() bool {
	return v.kind == markCell || v.kind == measureCell || v.kind == durationCell || v.kind == numberCell && v.n >= 0
}

// isDone reports whether the cell says by itself that its hobby was done.
func (v *value) isDone() bool { return v.isSure() && (v.says&saysDone != 0 || v.n > 0) }
