package archive

import (
	"encoding/json"

	"pastime/internal/archive/history"
	"pastime/internal/hobby"
	"pastime/internal/platform/fault"
)

// checkSize comes before decoding, where every item of a list takes a whole struct, even one as short as "0,".
func checkSize(manifest []byte) error {
	if _, all := history.CountItems(manifest); all > history.MaxItems {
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
	outermost, _ := history.CountItems(data)
	*n = max(*n, listLength(outermost))
	return nil
}
