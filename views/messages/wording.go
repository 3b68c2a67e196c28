package messages

import (
	"cmp"

	"pastime/internal/archive"
	"pastime/internal/archive/history"
	"pastime/internal/platform/fault"
)

// Fault words a fault.
func (c *Catalogue) Fault(f *fault.Error) string {
	return c.With(f.Message, Args{Limit: f.Limit, N: f.N, Line: f.Line, Name: f.Name, Value: f.Value, File: f.File})
}

// AboutFile words what an import says about a file.
func (c *Catalogue) AboutFile(m history.Message) string {
	return c.With(m.ID, Args{Limit: m.Limit, N: m.N, Line: m.Line, Name: m.Name, Value: m.Value, File: m.File})
}

// Planned lists what is special about importing a hobby.
func (c *Catalogue) Planned(p archive.Planned) (remarks []string) {
	for _, remark := range []struct {
		applies bool
		id      string
		n       int
	}{
		{p.Merges != "", "import.merges", 0},
		{p.Joins, "import.joins", 0},
		{p.OtherUnit != "" && !p.Converted, "import.other_unit", 0},
		{p.Converted, "import.converted", 0},
		{p.Kept > 0, "import.kept", p.Kept},
		{p.Paused > 0, "import.paused", p.Paused},
		{p.Future > 0, "import.future", p.Future},
		{p.NoRoom, "import.no_room", 0},
		{p.PastLimit, "import.past_limit", 0},
		{p.Archived && !p.PastLimit, "import.archived", 0},
	} {
		if remark.applies {
			remarks = append(remarks, c.With(remark.id, Args{N: remark.n, Name: cmp.Or(p.Merges, p.Name), Value: p.Unit, File: p.OtherUnit}))
		}
	}
	return remarks
}
