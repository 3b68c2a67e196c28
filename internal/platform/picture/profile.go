package picture

import (
	"encoding/binary"
	"math"
	"slices"
)

// channel is the red, green or blue of a colour space.
type channel struct {
	primary [3]float64              // as XYZ, under D50
	curve   func(v float64) float64 // from a sample to its light, both 0..1
}

// parseProfile reads an ICC profile made of three primaries and their curves, as Display P3 and
// Adobe RGB are. It reports false for any other kind, and for a broken one.
func parseProfile(profile []byte) (space [3]channel, ok bool) {
	const xyzSize = 20
	for i, name := range []string{"r", "g", "b"} {
		xyz, curve := profileTag(profile, name+"XYZ"), parseCurve(profileTag(profile, name+"TRC"))
		if len(xyz) < xyzSize || curve == nil {
			return space, false
		}
		space[i] = channel{primary: [3]float64{fixed(xyz[8:]), fixed(xyz[12:]), fixed(xyz[16:])}, curve: curve}
	}
	return space, true
}

// profileTag returns the named tag, or nil.
func profileTag(profile []byte, name string) []byte {
	const table, entrySize = 132, 12
	size := int64(len(profile))
	if size < table {
		return nil
	}
	tableEnd := table + entrySize*number(profile[table-4:])
	if tableEnd > size {
		return nil
	}
	for entry := range slices.Chunk(profile[table:tableEnd], entrySize) {
		start, length := number(entry[4:]), number(entry[8:])
		if string(entry[:4]) == name && start+length <= size {
			return profile[start : start+length]
		}
	}
	return nil
}

// parseCurve returns nil for a tag that holds no curve.
func parseCurve(tag []byte) func(float64) float64 {
	const header = 12
	if len(tag) < header {
		return nil
	}
	switch string(tag[:4]) {
	case "curv":
		return sampledCurve(number(tag[8:]), tag[header:])
	case "para":
		return parametricCurve(tag[9], tag[header:])
	}
	return nil
}

func sampledCurve(count int64, samples []byte) func(float64) float64 {
	sample := func(i int64) float64 { return float64(binary.BigEndian.Uint16(samples[2*i:])) }
	switch {
	case 2*count > int64(len(samples)):
		return nil
	case count == 0:
		return func(v float64) float64 { return v }
	case count == 1: // a gamma
		return func(v float64) float64 { return math.Pow(v, sample(0)/256) }
	}
	return func(v float64) float64 {
		at := v * float64(count-1)
		i := min(int64(at), count-2)
		return (sample(i) + (at-float64(i))*(sample(i+1)-sample(i))) / math.MaxUint16
	}
}

// parametricCurve knows the two kinds in common use, and names their parameters as ICC.1 does.
func parametricCurve(kind byte, p []byte) func(float64) float64 {
	switch {
	case kind == 0 && len(p) >= 4:
		return func(v float64) float64 { return math.Pow(v, fixed(p)) }
	case kind == 3 && len(p) >= 20:
		g, a, b, c, d := fixed(p), fixed(p[4:]), fixed(p[8:]), fixed(p[12:]), fixed(p[16:])
		return func(v float64) float64 {
			if v < d {
				return c * v
			}
			return math.Pow(a*v+b, g)
		}
	}
	return nil
}

func number(b []byte) int64 { return int64(binary.BigEndian.Uint32(b)) }

// fixed reads a signed number with 16 bits of fraction.
func fixed(b []byte) float64 { return float64(int32(binary.BigEndian.Uint32(b))) / (1 << 16) }
