package picture

import (
	"bytes"
	"encoding/binary"
	"image/jpeg"
	"slices"
)

// MaxSide is the longest side of any still picture that is stored.
const MaxSide = 1600

// ThumbSide is the longest side of a photo's thumbnail.
const ThumbSide = 640

// Bare returns a JPEG as a Rendition if it is one that a Processor could have written:
// small, whole, and with nothing in it but its pixels.
func Bare(data []byte) (Rendition, bool) {
	config, err := jpeg.DecodeConfig(bytes.NewReader(data))
	if err != nil || max(config.Width, config.Height) > MaxSide || !onlyPixels(data[2:]) {
		return Rendition{}, false
	}
	return Rendition{Data: data, Format: JPEG, Width: config.Width, Height: config.Height}, true
}

// onlyPixels walks the segments after the start marker: tables and a baseline frame, one scan, and the end.
func onlyPixels(rest []byte) bool {
	const frame, huffman, scan, quantisation = 0xC0, 0xC4, 0xDA, 0xDB
	for marker := byte(0); marker != scan; {
		if len(rest) < 4 || rest[0] != 0xFF {
			return false
		}
		length := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if marker = rest[1]; length > len(rest) || !slices.Contains([]byte{frame, huffman, scan, quantisation}, marker) {
			return false
		}
		rest = rest[length:]
	}
	// Within a scan, each 0xFF that is not a marker is followed by a zero.
	pixels, ended := bytes.CutSuffix(rest, []byte{0xFF, 0xD9})
	return ended && bytes.Count(pixels, []byte{0xFF}) == bytes.Count(pixels, []byte{0xFF, 0})
}
