package history

import (
	"cmp"
	"slices"

	"pastime/internal/platform/day"
	"pastime/internal/platform/text"
)

// findNames gives AsNames to the column that names each row's hobby, if the sheet has one.
func (r *reading) findNames(g *grid) error {
	said := g.using(AsHobby, AsTimed)
	if names := g.using(AsNames); names != nil && said != nil {
		r.show(g.columns)
		return g.top().fault("history.uses_clash", Args{Name: names.title, Value: said.title})
	} else if names != nil || said != nil || r.answers.Hobby != "" {
		return nil
	}
	var best, untitled *column
	for _, c := range g.columns {
		rank := nameRank(c.written)
		switch {
		case c.use != "" || !g.couldName(c, rank):
		case rank < 0:
			untitled = cmp.Or(untitled, c)
		case best == nil || rank < nameRank(best.written):
			best = c
		}
	}
	hobbies, repeats := g.countHobbies(), g.repeatsDates()
	switch {
	case best != nil && (repeats || hobbies <= hobbiesBeside[nameRank(best.written)]):
		best.use = AsNames
	case best != nil && hobbies == 1 && !slices.ContainsFunc(g.columns, (*column).isMarks): // The numbers may be about what it names.
		return r.askUse(g.top(), "history.ask_use", best, AsNames, Unused)
	case untitled != nil && repeats && hobbies > 0:
		return r.askUse(g.top(), "history.ask_use", untitled, AsNames, Unused)
	}
	return nil
}

// hobbiesBeside is how many columns may look like hobbies beside each of the nameTitles, in a sheet that has each date once.
var hobbiesBeside = []int{maxTitles, maxTitles, 1, 1, 0}

// couldName tells names from marks, from weekdays, from remarks, and from the labels of a table at the side.
func (g *grid) couldName(c *column, rank int) bool {
	switch {
	case g.labelsColumns(c):
		return false
	case rank == 0 || rank == 1: // A hobby may be called V, or 2048.
		return !c.isMarks() && (!c.isSure() || c.count[textCell] > 0 || g.countHobbies() <= 1 && c.filled == len(g.days))
	case !c.isText() && !c.isTextOrNo() || c.isWeekdays(), 10*c.filled < 9*len(g.days) && (rank < 0 || g.countHobbies() > 0):
		return false
	case keyOf(c.written) == "title": // It may be a book's.
		return g.repeatsDates()
	case rank == len(nameTitles)-1 || rank < 0: // Notion's "Name" is each page's own.
		return !c.varied && !detailTitles[AsNote][keyOf(c.written)] || rank > 0 && g.repeatsDates()
	}
	return true
}

func (c *column) isWeekdays() bool {
	return tallies[keyOf(c.written)] || !slices.ContainsFunc(c.distinct, func(v *value) bool { return !fillers[wordKey(v.text)] })
}

// labelsColumns reports whether a column lists the sheet's hobbies, as a summary does.
func (g *grid) labelsColumns(c *column) bool {
	labels := 0
	for _, v := range c.distinct {
		if other := g.byTitle[text.Key(v.text)]; other != nil && other != c && other.isSure() {
			labels++
		}
	}
	return labels > 0 && 2*labels >= len(c.distinct)
}

func (g *grid) countHobbies() (n int) {
	for _, c := range g.columns {
		if use, _, _ := c.guess(); c.use == "" && use.isHobby() && !c.isTextOrNo() {
			n++
		}
	}
	return n
}

// repeatsDates reports whether many days have more than one row.
func (g *grid) repeatsDates() bool {
	dates, seen := g.using(AsDate), map[readings]bool{}
	for i := range dates.cells {
		d := dayIn(g.table, dates.at(i).value, true)
		if d.form == dayNumber {
			d.dates = certain(day.Date(i)) // The numbers start again each month.
		}
		seen[d.dates] = true
	}
	return 5*len(seen) <= 4*len(g.days)
}

// askHobby is for a sheet in which nothing was found to name a hobby. A log of one hobby needs only its name.
func (r *reading) askHobby(g *grid) error {
	const most = 6
	q := Question{Topic: AboutColumn, Typed: AboutHobby, Answer: r.answers.Hobby, Message: g.top().message("history.ask_hobby_name", Args{})}
	for _, c := range g.columns {
		if q.Answer != "" || c.use != Unused && c.use != AsActivity || c.said || c.filled == 0 || c.isWeekdays() || len(q.Choices) >= 2*most {
			continue
		}
		example := c.title + ": " + c.examples()
		if q.ID = "history.ask_hobby"; c.isText() {
			q.Choices = append(q.Choices, Choice{Value: about(c.title, AsNames), Label: "history.use_as_names", Example: example})
		}
		q.Choices = append(q.Choices, Choice{Value: about(c.title, AsHobby), Label: "history.use_as_hobby", Example: example})
	}
	return r.ask(q)
}
