package history

import (
	"regexp"
	"slices"
	"strings"

	"pastime/internal/hobby"
)

// findNamers finds what names each row's hobbies: some columns, the person, or the sheet's own name.
func (long *longReading) findNamers() error {
	g := long.grid
	long.namers = slices.DeleteFunc(slices.Clone(g.columns), func(c *column) bool { return c.use != AsNames })
	numbers := g.using(AsMinutes, AsHours, AsAmount)
	switch {
	case len(long.namers) > 1 && numbers != nil:
		return g.top().fault("history.several_names", Args{Name: numbers.title})
	case len(long.namers) > 0:
		long.names, long.lists = long.namers[0].place, numbers == nil && long.namers[0].listsNames()
		return nil
	case long.answers.Hobby == "" && g.sheet != nil && g.sheet.hobby != "":
		long.hobby = g.sheet.hobby
		return nil
	}
	long.hobby = long.answers.Hobby
	return long.askHobby(g)
}

var (
	listSeparator = regexp.MustCompile(` *[,;] *`)
	notionLink    = regexp.MustCompile(` \((https://[a-z.]*notion\.\w+/[^ )]*|[^ )]*[0-9a-f]{32}[^ )]*)\)`)
)

// listsNames reports whether a cell may name several hobbies, as Notion's and a form's multiple choices do.
func (c *column) listsNames() bool {
	startsWithAnother := func(v *value) bool {
		parts := listSeparator.Split(v.text, 2)
		return len(parts) > 1 && (c.has(parts[0]) || c.has(parts[1]))
	}
	return listTitles[keyOf(c.written)] || nameRank(c.written) != 0 && slices.ContainsFunc(c.distinct, startsWithAnother)
}

// namesIn returns at least one name, which is empty if the row has none.
func (long *longReading) namesIn(row row) []string {
	var names []string
	for _, c := range long.namers {
		cell := row.typed(c.place)
		if strings.HasSuffix(cell, ")") {
			cell = notionLink.ReplaceAllString(cell, "")
		}
		if long.lists {
			names = append(names, listSeparator.Split(cell, hobby.MaxInAll)...)
		} else {
			names = append(names, cell)
		}
	}
	if names = slices.DeleteFunc(names, func(name string) bool { return name == "" }); len(names) == 0 {
		return []string{long.hobby}
	}
	return names
}

// isPlaceholder knows a dash, and "Rest" where it stands for no activity.
func (long *longReading) isPlaceholder(name string) bool {
	v := long.value(name)
	return v.kind == markCell && v.says&(saysNo|saysSkip) != 0 && (wordKey(name) == "" || nameRank(long.namers[0].written) > 1)
}
