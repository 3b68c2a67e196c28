package heif

import (
	"math"
	"slices"

	"pastime/internal/platform/picture/hevc"
)

// matrixNone is for planes that are green, blue and red already.
const matrixNone = 0

// matrices holds the shares of red and blue in luma, by the codes of ITU-T H.273.
var matrices = map[int]struct{ red, blue float64 }{
	1:                {0.2126, 0.0722}, // BT.709
	hevc.Unspecified: {0.299, 0.114},
	4:                {0.30, 0.11},
	5:                {0.299, 0.114}, // BT.601
	6:                {0.299, 0.114},
	7:                {0.212, 0.087},
	9:                {0.2627, 0.0593}, // BT.2020
}

// one is 1 in the numbers that pixels are worked out in.
const one = 1 << 16

// toRGB turns pixels that hold a picture's planes into opaque red, green and blue.
func toRGB(pixels []byte, colour hevc.Colour, grey bool) {
	luma, chroma := 1.0, 1.0
	black := int32(0)
	if !colour.FullRange { // Luma runs from 16 to 235, and chroma from 16 to 240.
		black, luma, chroma = 16, 255.0/219, 255.0/224
	}
	m := matrices[colour.Matrix]
	green := 1 - m.red - m.blue
	whole := func(v float64) int32 { return int32(math.Round(one * v)) }
	lumaGain, redGain, blueGain := whole(luma), whole(2*chroma*(1-m.red)), whole(2*chroma*(1-m.blue))
	greenForRed, greenForBlue := whole(2*chroma*(1-m.red)*m.red/green), whole(2*chroma*(1-m.blue)*m.blue/green)
	level := func(sample byte) int32 { return lumaGain * (int32(sample) - black) }

	for p := range slices.Chunk(pixels, 4) {
		y, cb, cr := level(p[0]), int32(p[1])-128, int32(p[2])-128
		r, g, b := y, y, y
		switch {
		case grey:
		case colour.Matrix == matrixNone:
			r, b = level(p[2]), level(p[1])
		default:
			r, g, b = y+redGain*cr, y-greenForRed*cr-greenForBlue*cb, y+blueGain*cb
		}
		p[0], p[1], p[2], p[3] = sample(r), sample(g), sample(b), 255
	}
}

func sample(v int32) byte { return byte(min(max((v+one/2)/one, 0), 255)) }

// finishAlpha widens the transparency to the full range, and undoes its multiplying of the colours.
func finishAlpha(pixels []byte, fullRange, multiplied bool) {
	for p := range slices.Chunk(pixels, 4) {
		if !fullRange {
			p[3] = sample((int32(p[3]) - 16) * (255 * one / 219))
		}
		if alpha := int(p[3]); multiplied && alpha > 0 {
			for i := range 3 {
				p[i] = byte(min(255, (255*int(p[i])+alpha/2)/alpha))
			}
		}
	}
}
