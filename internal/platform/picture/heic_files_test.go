package picture_test

import (
	"bytes"
	"image"
	"math/bits"
	"slices"
	"testing"

	"pastime/internal/platform/picture/picturetest"
)

// heicGrid repeats the plain picture, which is 128 × 64.
func heicGrid(tb testing.TB, columns, rows int, properties ...[]byte) []byte {
	tb.Helper()
	return picturetest.Grid{
		Tile: picturetest.EncodedHEIC(tb, "plain"), Columns: columns, Rows: rows, Size: image.Pt(128*columns, 64*rows), Properties: properties,
	}.File(tb)
}

// claimedHEIC has square tiles of a side, as far as its headers go. Each has 50 KB of nothing in place of pixels.
func claimedHEIC(tb testing.TB, side, width, height int) []byte {
	tb.Helper()
	var stream []byte
	at := 0
	put := func(value, count int) {
		for i := count - 1; i >= 0; i, at = i-1, at+1 {
			if at%8 == 0 {
				stream = append(stream, 0)
			}
			stream[at/8] |= byte(value>>i&1) << (7 - at%8)
		}
	}
	put(0x420101, 24) // a sequence parameter set
	put(-1, 96)
	for _, n := range []int{0, 1, side, side} { // its id, 4:2:0 and its size
		put(n+1, 2*bits.Len(uint(n+1))-1)
	}
	put(0b0_111_1_111_111111_0000_1_0000, 23) // Every other field is zero.
	config := slices.Concat(make([]byte, 21), []byte{3, 1, 33, 0, 1, 0, byte(len(stream))}, stream)
	tile := slices.Concat(picturetest.Box("hdlr"), picturetest.Box("hvcC", config),
		picturetest.Box("ispe", picturetest.Words(0, side, side)), picturetest.Box("mdat", make([]byte, 50_000)))
	return picturetest.Grid{Tile: tile, Columns: (width + side - 1) / side, Rows: (height + side - 1) / side, Size: image.Pt(width, height)}.File(tb)
}

// patched overwrites a file at an offset from the first place at which a name stands.
func patched(file []byte, name string, offset int, with []byte) []byte {
	file = slices.Clone(file)
	copy(file[bytes.Index(file, []byte(name))+offset:], with)
	return file
}

func codes(primaries, transfer, matrix byte, fullRange bool) []byte {
	var flags byte
	if fullRange {
		flags = 0x80
	}
	return picturetest.Box("colr", []byte("nclx"), []byte{0, primaries, 0, transfer, 0, matrix, flags})
}

func aperture(width, height, right, down int) []byte {
	return picturetest.Box("clap", picturetest.Words(width, 1, height, 1, right, 1, down, 1))
}
