package history

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

// rivalUses returns the uses to ask about, if a column that looks like a hobby may well be something else.
func (g *grid) rivalUses(c *column) []Use {
	switch {
	case c.couldBeMinutes():
		return []Use{AsTimed, AsHobby}
	case g.couldBeScore(c), c.couldBeMoney(), c.isTextOrNo():
		return []Use{AsHobby, Unused}
	}
	return nil
}

// couldBeMinutes knows "30m", which may also be metres.
func (c *column) couldBeMinutes() bool {
	const fewMetres = 200
	return c.unit == "" && !c.hasTimes() && slices.ContainsFunc(c.distinct, func(v *value) bool { return v.unit == "m" && v.n < fewMetres })
}

var cents = regexp.MustCompile(`[.,]\d\d$`)

// couldBeMoney reports whether most of many numbers have cents, and not only halves and quarters.
func (c *column) couldBeMoney() bool {
	n := 0
	for _, v := range c.distinct {
		if v.kind == numberCell && cents.MatchString(v.number) && math.Mod(v.n, 0.25) != 0 {
			n++
		}
	}
	return c.unit == "" && n > 2 && 2*n > len(c.distinct) && !c.namesDoing()
}

// couldBeScore reports whether every day has a number from 1 to 10, which a hobby that is never missed may have too.
func (g *grid) couldBeScore(c *column) bool {
	const top = 10
	return c.unit == "" && c.whole && c.most <= top && c.holds&saysNo == 0 && len(c.distinct) >= 3 &&
		len(g.days) >= enoughDays && c.count[numberCell] == len(g.days) && !c.namesDoing()
}

var doing = regexp.MustCompile(`ing\b|\b(run|walk|read|swim|ride|bike|cycle|hike|jog|row|guitar|piano|pages|laps|reps|push|pull|water|lessons?)|기$|운동|독서|연습`)

func (c *column) namesDoing() bool { return doing.MatchString(strings.ToLower(c.written)) }
