package picture

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// ITU-R BT.2408 puts an 18% grey card at 26 cd/m², which is 38% in both curves, and white paper at 58% in PQ and 75% in HLG.
func TestHDRKeepsItsGreyAndHasRoomAboveWhite(t *testing.T) {
	for name, c := range map[string]struct {
		light curve
		white float64
	}{"PQ": {pqLight, 0.58}, "HLG": {hlgLight, 0.75}} {
		assert.Zero(t, c.light(0), name)
		assert.InDelta(t, 26.0/hdrWhite, c.light(0.38), 0.005, name)
		assert.InDelta(t, 0.8, c.light(c.white), 0.005, name)
		assert.InDelta(t, 0.98, c.light(1), 0.02, name)
	}
}
