package config

import (
	"fmt"
	"math"

	"github.com/dustin/go-humanize"
)

// Size is a number of bytes, written as 512MB, 2GB or 1.5GiB.
type Size int64

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Size) UnmarshalText(text []byte) error {
	bytes, err := humanize.ParseBytes(string(text))
	if err != nil || bytes > math.MaxInt64/2 {
		return fmt.Errorf("%q is not a size such as 512MB or 2GB", text)
	}
	*s = Size(bytes)
	return nil
}
