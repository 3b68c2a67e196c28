package history

import "slices"

// doneColumn is a column of a long table that may say whether each row's day was done.
type doneColumn struct {
	index    int
	title    string
	role     role
	said     bool    // The person says that it does.
	inverted bool    // a yes says that the day was not done
	holds    verdict // all that its cells say
	lead     int     // by how many its clear cells outnumber the unclear
	known    map[string]verdict
}

func newDoneColumn(index int, title string) *doneColumn {
	c := &doneColumn{index: index, title: title, role: roleOf(title), known: map[string]verdict{}}
	c.inverted = c.role == missedRole || c.role == skippedRole || c.role == mentionRole && isNegated(title)
	return c
}

// doneColumns picks the columns to obey. What a cell means depends on the others, so it walks the table first.
func (r *reading) doneColumns(t *table, spare []*doneColumn, names int) (chosen []*doneColumn, err error) {
	if len(spare) == 0 {
		return nil, nil
	}
	err = t.each(func(row row) error {
		if names >= 0 && row.cell(names) == "" {
			return nil
		}
		for _, c := range spare {
			c.see(row)
		}
		return nil
	})
	header := place{t.file, t.headerLine}
	named := slices.ContainsFunc(spare, func(c *doneColumn) bool { return c.role == doneRole })
	var amounts []*doneColumn
	for _, c := range spare {
		switch {
		case c.said, c.obeyed(named):
			chosen = append(chosen, c)
		case c.holds&^saysNothing == 0:
		case c.role == amountRole && c.holds&saysNo != 0:
			amounts = append(amounts, c)
		case !named && (c.aboutDone() || c.marksSomeRows()):
			r.leaveOut(header, "history.left_maybe_done", Args{Name: c.title})
		case c.aboutDone():
			r.leaveOut(header, "history.left_column", Args{Name: c.title})
		}
	}
	if len(chosen) == 0 {
		return amounts, err
	}
	return chosen, err
}

func (c *doneColumn) see(row row) {
	const prose = -100 // a lead that shows the column to be text, which is slow to judge
	if c.role == otherRole && c.lead <= prose {
		return
	}
	v := c.says(row)
	if c.holds |= v; v == saysUnclear {
		c.lead--
	} else if v != saysNothing {
		c.lead++
	}
}

func (c *doneColumn) aboutDone() bool { return c.role != otherRole && c.role != amountRole }

// obeyed weighs the title against the cells. named says whether any column is called just "done" or the like.
func (c *doneColumn) obeyed(named bool) bool {
	hasVerdicts := c.holds&^(saysUnclear|saysNothing|saysAmount) != 0
	onlyVerdicts := hasVerdicts && c.holds&(saysUnclear|saysAmount) == 0
	if c.role == mentionRole {
		return !named && (c.marksSomeRows() || hasVerdicts && c.lead >= 0 && c.holds&saysAmount == 0)
	}
	return c.role == doneRole || c.aboutDone() && (onlyVerdicts || hasVerdicts && !named)
}

// marksSomeRows reports whether the column is mostly marks or numbers, and would leave a row out if it were obeyed.
func (c *doneColumn) marksSomeRows() bool {
	gaps := c.holds&saysNothing != 0 && c.holds&(saysYes|saysTick) != 0 && c.holds&saysAmount == 0
	return c.lead >= 0 && (gaps || c.holds&(saysNo|saysX|saysSkip) != 0)
}

func (c *doneColumn) cell(row row) string {
	if c.index >= len(row.cells) {
		return ""
	}
	return unguardCell(row.cells[c.index])
}

func (c *doneColumn) says(row row) verdict {
	const remembered = 1000
	cell := c.cell(row)
	v, ok := c.known[cell]
	if ok {
		return v
	}
	switch v = parseVerdict(cell); {
	case c.inverted && wordKey(plainDigits(cell)) == wordKey(c.title):
		v = saysYes // "missed", under "Missed"
	case v == saysUnclear && (c.role == doneRole || c.role == mentionRole) && parseDate(cell) != certain(noDate):
		v = saysYes // a date, under "completed_at"
	}
	if len(c.known) < remembered {
		c.known[cell] = v
	}
	return v
}

// judge returns saysYes, saysNo or saysSkip for a row, or asks what its cell means.
func (r *reading) judge(c *doneColumn, row row, minutes string) (verdict, error) {
	v := c.says(row)
	switch {
	case c.role == amountRole:
		if n, _ := parseMinutes(minutes); v == saysNo && n == 0 {
			return saysNo, nil
		}
		return saysYes, nil
	case r.hasMeaning(c.cell(row)), v == saysUnclear, v == saysAmount && c.inverted, v == saysX && c.holds&saysTick == 0,
		v == saysNothing && !c.inverted && c.holds&(saysDone|saysX|saysUnclear) == 0: // perhaps only the exceptions are marked
		return r.meaningOf(row.place, c.title, c.cell(row), true)
	case v == saysSkip, v&saysDone != 0 && c.role == skippedRole:
		return saysSkip, nil
	case v&saysDone != 0 && c.inverted:
		return saysNo, nil
	case c.inverted, v&saysDone != 0:
		return saysYes, nil
	}
	return saysNo, nil
}

// judgeRow returns saysYes unless a column says otherwise.
func (r *reading) judgeRow(row row, columns []*doneColumn, minutes string) (verdict, error) {
	all := saysYes
	for _, c := range columns {
		v, err := r.judge(c, row, minutes)
		if err != nil {
			return 0, err
		}
		all = max(all, v) // a skip outranks a no, and both outrank a yes
	}
	return all, nil
}
