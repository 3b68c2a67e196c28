package picture

import (
	"math"

	"github.com/kovidgoyal/imaging/prism/meta"
)

var (
	srgbPrimaries   = meta.Primaries{White: d65, Red: meta.XY{X: 0.64, Y: 0.33}, Green: meta.XY{X: 0.3, Y: 0.6}, Blue: meta.XY{X: 0.15, Y: 0.06}}
	bt2020Primaries = meta.Primaries{White: d65, Red: meta.XY{X: 0.708, Y: 0.292}, Green: meta.XY{X: 0.17, Y: 0.797}, Blue: meta.XY{X: 0.131, Y: 0.046}}
)

// codedSpace returns the space that two codes of ITU-T H.273 name, or nil for sRGB.
// The primaries and the curves of ordinary video are so near to sRGB's that they count as those.
func codedSpace(primariesCode, transferCode int) *colourSpace {
	primaries, wide := map[int]meta.Primaries{9: bt2020Primaries, 12: p3Primaries}[primariesCode]
	light, special := map[int]curve{8: func(v float64) float64 { return v }, 16: pqLight, 18: hlgLight}[transferCode]
	if !wide && !special {
		return nil
	}
	if !wide {
		primaries = srgbPrimaries
	}
	if !special {
		light = srgbLight
	}
	return spaceOf(primaries, light)
}

// hdrWhite is the light of white paper in an HDR picture, in cd/m² (ITU-R BT.2408).
const hdrWhite = 203

// pqLight is the PQ curve of ITU-R BT.2100, whose constants are named as they are there.
func pqLight(v float64) float64 {
	const m1, m2, c1, c2, c3 = 0.1593017578125, 78.84375, 0.8359375, 18.8515625, 18.6875
	p := math.Pow(v, 1/m2)
	return rollOff(10_000 * math.Pow(max(p-c1, 0)/(c2-c3*p), 1/m1) / hdrWhite)
}

// hlgLight is the HLG curve of ITU-R BT.2100, on a screen of 1,000 cd/m².
func hlgLight(v float64) float64 {
	const a, b, c = 0.17883277, 0.28466892, 0.55991073
	scene := v * v / 3
	if v > 0.5 {
		scene = (math.Exp((v-c)/a) + b) / 12
	}
	return rollOff(1000 * math.Pow(scene, 1.2) / hdrWhite)
}

// rollOff squeezes highlights in below white, where cutting them off would leave flat patches.
func rollOff(light float64) float64 {
	const knee = 0.6
	if over := light - knee; over > 0 {
		return knee + (1-knee)*over/(over+1-knee)
	}
	return light
}
