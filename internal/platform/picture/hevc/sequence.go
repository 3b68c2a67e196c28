package hevc

import (
	"bytes"
	"errors"
	"image"
)

// The ways in which colour is sampled. 2 is 4:2:2.
const (
	chromaNone = 0
	chroma420  = 1
	chroma444  = 3
)

// Colour says what samples stand for, in the codes of ITU-T H.273.
type Colour struct {
	Primaries, Transfer, Matrix int
	FullRange                   bool
}

// Unspecified is the code for what a file does not say.
const Unspecified = 2

// Format is what a stream says of its pictures. Unlike the size that a file declares, it is what the decoder goes by.
type Format struct {
	Size   image.Point
	Colour Colour

	coded                  image.Point // the size before its padding is cut off
	chroma                 int
	lumaDepth, chromaDepth int
}

// Planes returns 1 for a grey picture, and 3 for one with luma, blue and red.
func (f Format) Planes() int {
	if f.chroma == chromaNone {
		return 1
	}
	return 3
}

// parseSequence reads a sequence parameter set as far as its colours (ITU-T H.265, 7.3.2.2).
func parseSequence(unit []byte) (f Format, err error) {
	b := &bits{data: bytes.ReplaceAll(unit, []byte{0, 0, 3}, []byte{0, 0})}
	b.skip(16 + 4) // the unit's header, and the video parameter set
	subLayers := b.read(3)
	b.skip(1)
	skipProfiles(b, subLayers)
	b.skipNumbers(1)
	if f.chroma = b.number(); f.chroma == chroma444 {
		b.skip(1)
	}
	f.coded = image.Pt(b.number(), b.number())
	f.Size = f.coded.Sub(padding(b, f.chroma))
	f.lumaDepth, f.chromaDepth = 8+b.number(), 8+b.number()
	skipCodingTools(b, subLayers)
	f.Colour = parseColour(b)
	if b.broken || f.chroma > chroma444 || min(f.Size.X, f.Size.Y) <= 0 || f.lumaDepth > 16 {
		return Format{}, errors.New("broken sequence parameter set")
	}
	return f, nil
}

func skipProfiles(b *bits, subLayers int) {
	const profile, level, mostSubLayers = 88, 8, 8
	b.skip(profile + level)
	if subLayers == 0 {
		return
	}
	present := 0
	for range subLayers {
		present += profile*b.read(1) + level*b.read(1)
	}
	b.skip(2*(mostSubLayers-subLayers) + present)
}

// padding reads the conformance window, which is counted in samples of colour.
func padding(b *bits, chroma int) (cut image.Point) {
	if b.flag() {
		cut = image.Pt(b.number()+b.number(), b.number()+b.number())
	}
	if chroma != chromaNone && chroma != chroma444 {
		cut.X *= 2
	}
	if chroma == chroma420 {
		cut.Y *= 2
	}
	return cut
}

// skipCodingTools passes all that lies between the depths and the colours.
func skipCodingTools(b *bits, subLayers int) {
	orderBits := 4 + b.number()
	b.skipNumbers(3 * (1 + subLayers*b.read(1))) // buffering
	b.skipNumbers(6)                             // sizes of blocks
	if scaled := b.flag(); scaled && b.flag() {
		skipScalingLists(b)
	}
	b.skip(2)
	if uncompressedBlocks := b.flag(); uncompressedBlocks {
		b.skip(8)
		b.skipNumbers(2)
		b.skip(1)
	}
	skipReferenceSets(b)
	if longTermReferences := b.flag(); longTermReferences {
		b.skip(b.number() * (orderBits + 1))
	}
	b.skip(2)
}

func skipScalingLists(b *bits) {
	for _, size := range []struct{ lists, numbers int }{{6, 16}, {6, 64}, {6, 65}, {2, 65}} {
		for range size.lists {
			if spelledOut := b.flag(); spelledOut {
				b.skipNumbers(size.numbers)
			} else {
				b.skipNumbers(1)
			}
		}
	}
}

func skipReferenceSets(b *bits) {
	pictures := 0 // in the set before
	for set, sets := 0, b.number(); set < sets && !b.broken; set++ {
		if predicted := set > 0 && b.flag(); !predicted {
			pictures = b.number() + b.number()
			for range pictures {
				b.skipNumbers(1)
				b.skip(1)
			}
			continue
		}
		b.skip(1)
		b.skipNumbers(1)
		candidates := pictures + 1
		pictures = 0
		for range candidates {
			if used := b.flag(); used || b.flag() {
				pictures++
			}
		}
	}
}

// parseColour reads the start of the video usability information (ITU-T H.265, E.2.1).
func parseColour(b *bits) Colour {
	const ownAspectRatio = 255
	colour := Colour{Primaries: Unspecified, Transfer: Unspecified, Matrix: Unspecified}
	if present := b.flag(); !present {
		return colour
	}
	if b.flag() && b.read(8) == ownAspectRatio {
		b.skip(32)
	}
	if overscan := b.flag(); overscan {
		b.skip(1)
	}
	if signal := b.flag(); !signal {
		return colour
	}
	b.skip(3)
	colour.FullRange = b.flag()
	if described := b.flag(); described {
		colour.Primaries, colour.Transfer, colour.Matrix = b.read(8), b.read(8), b.read(8)
	}
	return colour
}
