package archive

import (
	"encoding/json"

	"pastime/internal/archive/history"
	"pastime/internal/hobby"
	"pastime/internal/platform/fault"
)

// maxItems bounds all the lists of pastime.json together.
const maxItems = 2 * history.MaxRows

// checkSize comes before decoding, where every item of a list takes a whole struct, even one as short as "0,".
func checkSize(manifest []byte) error {
	if _, all := countItems(manifest); all > maxItems {
		return refusal(fault.TooLarge, "archive.too_many", history.Args{Limit: history.MaxRows})
	}
	var counted struct {
		Hobbies listLength `json:"hobbies"`
	}
	_ = json.Unmarshal(manifest, &counted) // Decoding says what is wrong, and where.
	if counted.Hobbies > hobby.MaxInAll {
		return fault.Limit("", "hobby.too_many", hobby.MaxInAll)
	}
	return nil
}

// listLength decodes a list as its length.
type listLength int

// UnmarshalJSON keeps the longest, as a field may be given twice.
func (n *listLength) UnmarshalJSON(data []byte) error {
	outermost, _ := countItems(data)
	*n = max(*n, listLength(outermost))
	return nil
}

// countItems counts the items of the outermost list of some JSON, and those of all its lists. An empty list counts as one.
func countItems(data []byte) (outermost, all int) {
	const deepest = 10_000 // encoding/json refuses more
	var open []byte
	inText := false
	for i := 0; i < len(data) && len(open) <= deepest; i++ {
		c := data[i]
		switch {
		case inText && c == '\\':
			i++
		case c == '"':
			inText = !inText
		case inText:
		case c == '[' || c == '{':
			open = append(open, c)
		case (c == ']' || c == '}') && len(open) > 0:
			open = open[:len(open)-1]
		}
		if !inText && (c == '[' || c == ',') && len(open) > 0 && open[len(open)-1] == '[' {
			if all++; len(open) == 1 {
				outermost++
			}
		}
	}
	return outermost, all
}
