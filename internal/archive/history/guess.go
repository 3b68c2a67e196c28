package history

import (
	"slices"
	"strings"
)

// guess returns what a column is by its own title and cells, with the name and the unit in that title.
// A detail without a name, such as "Minutes", belongs to the row's hobby.
func (c *column) guess() (use Use, name, unit string) {
	key := keyOf(c.written)
	name = c.written
	if !c.isMarks() || isTimeUnit(key) {
		name, unit = withoutUnit(c.written)
	}
	if c.untitled {
		return Unused, name, ""
	}
	if use := c.detail(name, unit); use != "" {
		return use, "", unit
	}
	if about, ok := withoutSuffix(c.written, func(key string) bool { return detailTitles[AsNote][key] }); ok && !c.isSure() {
		return AsNote, about, ""
	}
	if c.isMarks() {
		name, _ = withoutSuffix(name, func(key string) bool { return doneSuffixes[key] })
	} else if about, ok := withoutSuffix(name, func(key string) bool { return timeTitles[key] || key == "distance" || key == "거리" }); ok && (unit != "" || c.hasTimes()) {
		name = about
	}
	if !c.couldBeHobby() || tallies[key] || tallies[keyOf(name)] || nameRank(name) >= 0 && nameRank(name) < len(nameTitles)-2 && name != c.written {
		return Unused, name, unit
	}
	return AsHobby, name, unit
}

// detail returns the use of a column that says more about a row's hobby, or "" if it is not one.
func (c *column) detail(name, unit string) Use {
	key := keyOf(name)
	bare := name == "" || timeTitles[key] || detailTitles[AsAmount][key]
	switch {
	case bare && minuteNames[unit]:
		return AsMinutes
	case bare && hourNames[unit]:
		return AsHours
	case timeTitles[key] && (c.mostly(measureCell, numberCell) || c.hasLengths(key != "time" && key != "시간")):
		return AsMinutes
	case bare && !timeTitles[key] && (c.mostly(numberCell, measureCell) || c.filled == 0) && (key != "value" || !c.isMarks()):
		return AsAmount
	}
	for _, use := range []Use{AsNote, AsUnit, AsActivity, AsSticker} {
		if detailTitles[use][key] && (!c.isSure() || use == AsNote && !writingTitles[key] || key == string(use) && !c.isMarks()) {
			return use
		}
	}
	return ""
}

func (c *column) hasTimes() bool { return slices.ContainsFunc(c.distinct, (*value).isTime) }

// hasLengths tells lengths of time from times of day, unless the title has done so.
func (c *column) hasLengths(titled bool) bool {
	const hoursInDay = 24
	pastMidnight := func(v *value) bool { return v.kind == clockCell && v.n >= hoursInDay }
	return (c.hasTimes() || c.mostly(clockCell)) && (titled || c.shortTimes() || slices.ContainsFunc(c.distinct, pastMidnight))
}

// shortTimes tells lengths of time from times of day, which few people keep before four in the morning.
func (c *column) shortTimes() bool {
	const hours = 4
	long := 0
	for _, v := range c.distinct {
		if v.kind == clockCell && v.n >= hours || v.kind == durationCell && v.n >= hours*3600 && strings.Contains(v.text, ":") {
			long++
		}
	}
	return 3*long <= len(c.distinct)
}

func (c *column) couldBeHobby() bool {
	switch title := parseValue(c.written); {
	case title.kind != textCell && title.kind != markCell && title.kind != symbolCell && title.kind != measureCell:
		return false
	case c.isMarks():
		words := titleWords(c.written)
		return c.count[numberCell] == 0 || len(words) == 0 || !tallyWords[words[len(words)-1]]
	case c.isSure(), c.mostly(clockCell, durationCell, markCell, numberCell):
		return c.shortTimes() && !namesFigures(c.written) && dateRank(c.written) == 0 && roleOf(c.written) != mentionRole
	}
	// Any sign may be a tick, but a choice of many is a mood.
	return c.mostly(symbolCell, markCell) && c.countSigns() <= 2 && !namesFigures(c.written)
}

// tallyWords end the title of a count that may not have got past 1.
var tallyWords = setOf(`streak total score sum`)

func (c *column) countSigns() (n int) {
	for _, v := range c.distinct {
		if v.kind == symbolCell {
			n++
		}
	}
	return n
}
