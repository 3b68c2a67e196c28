package picture

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"iter"
	"slices"

	"github.com/kovidgoyal/imaging/jpeg" // reads chroma layouts that image/jpeg refuses
)

const (
	markerBaseline    = 0xc0
	markerExtended    = 0xc1
	markerProgressive = 0xc2
	markerRestart0    = 0xd0
	markerRestart7    = 0xd7
	markerEnd         = 0xd9
	markerScan        = 0xda
	markerInterval    = 0xdd
	markerJFIF        = 0xe0
	markerExif        = 0xe1
	markerProfile     = 0xe2
	markerAdobe       = 0xee
)

// Encoders write about ten scans. Each takes a few bytes to ask for and a pass over every pixel.
const maxScans = 100

// A part of a profile has this prefix, then its number and the count of parts in a byte each.
const (
	profilePrefix   = "ICC_PROFILE\x00"
	maxProfileParts = 255
)

// errUnusualJPEG is for a file that may be sound, but has a sampling, precision or coding that the decoder lacks.
var errUnusualJPEG = errors.New("unusual JPEG")

func inspectJPEG(file *io.SectionReader) (source, error) {
	config, err := jpeg.DecodeConfig(from(file, 0))
	if _, unsupported := errors.AsType[jpeg.UnsupportedError](err); unsupported {
		return source{}, errUnusualJPEG
	} else if err != nil {
		return source{}, err
	}
	src := source{Config: config}
	var frame jpegFrame
	var profile []io.Reader // Encoders write the parts in order.
	scans := 0
	for marker, segment := range jpegSegments(file) {
		frame.learn(marker, segment.head)
		switch {
		case marker == markerScan:
			scans++
		case marker == markerExif && src.exif == nil && bytes.HasPrefix(segment.head, exifPrefix):
			src.exif = segment.body
		case marker == markerProfile && len(profile) < maxProfileParts && bytes.HasPrefix(segment.head, []byte(profilePrefix)):
			profile = append(profile, from(segment.body, min(int64(len(profilePrefix))+2, segment.body.Size())))
		}
	}
	if scans > maxScans || len(frame.planes) == 0 {
		return source{}, errors.New("too many scans, or no frame")
	}
	src.profile, src.memory = io.MultiReader(profile...), frame.memory(config.Width, config.Height)
	src.decode = func(context.Context) (image.Image, error) {
		img, err := jpeg.Decode(from(file, 0))
		if err != nil && frame.miscounted(scans) {
			return nil, errUnusualJPEG
		}
		return img, err
	}
	return src, nil
}

// jpegFrame is what decides how much the decoder allocates, and whether it can follow the scans.
type jpegFrame struct {
	planes                   []image.Point // each one's samples across and down, relative to the others
	progressive, restarts    bool
	jfif, adobeRGB, namedRGB bool
}

// learn reads a segment as the decoder does: the first frame counts, and the last word on colour.
func (f *jpegFrame) learn(marker byte, head []byte) {
	const frameHeader, planeSize, adobeTransform = 6, 3, 11
	switch {
	case f.planes == nil && (marker == markerBaseline || marker == markerExtended || marker == markerProgressive):
		var names []byte
		for plane := range slices.Chunk(head[frameHeader:], planeSize) {
			names, f.planes = append(names, plane[0]), append(f.planes, image.Pt(int(plane[1]>>4), int(plane[1]&0xf)))
		}
		f.progressive, f.namedRGB = marker == markerProgressive, string(names) == "RGB"
	case marker == markerInterval && !bytes.Equal(head, []byte{0, 0}):
		f.restarts = true
	case marker == markerJFIF && len(head) >= len("JFIF\x00"):
		f.jfif = bytes.HasPrefix(head, []byte("JFIF\x00"))
	case marker == markerAdobe && len(head) > adobeTransform && bytes.HasPrefix(head, []byte("Adobe")):
		f.adobeRGB = head[adobeTransform] == 0
	}
}

// miscounted reports whether the decoder may look for restart markers in the wrong places. In a scan of one plane their
// interval is in blocks, but it counts whole units, as image/jpeg does, and a unit has several blocks of a finer plane.
func (f *jpegFrame) miscounted(scans int) bool {
	return f.restarts && scans > 1 && len(f.planes) > 1 && slices.ContainsFunc(f.planes, func(plane image.Point) bool { return area(plane) > 1 })
}

// memory follows makeImg and processSOS in the decoder.
func (f *jpegFrame) memory(width, height int) int64 {
	planes := f.planes
	if len(planes) == 1 {
		planes = []image.Point{{1, 1}} // A grey picture's sampling is ignored.
	}
	const block = 8
	units := int64(ceilDiv(width, block*planes[0].X)) * int64(ceilDiv(height, block*planes[0].Y))
	samples := func(plane image.Point) int64 { return units * block * block * int64(plane.X*plane.Y) }
	var coded int64
	var finest image.Point
	for _, plane := range planes {
		coded += samples(plane)
		finest = image.Pt(max(finest.X, plane.X), max(finest.Y, plane.Y))
	}

	total, pixels := coded, int64(width)*int64(height)
	if len(planes) == 3 && (planes[0] != finest || planes[1] != planes[2]) {
		total = 3 * samples(finest) // An unusual layout is widened to three full planes.
	}
	if f.progressive {
		total += 4 * coded // An int32 is kept for every sample until the last scan.
	}
	// CMYK and RGB are copied out of their planes.
	if len(planes) == 4 || len(planes) == 3 && !f.jfif && (f.adobeRGB || f.namedRGB) {
		total += int64(len(planes)) * pixels
	}
	return total
}

// jpegSegments yields each marker with its body. Like the decoder, it skips whatever lies between.
func jpegSegments(file *io.SectionReader) iter.Seq2[byte, chunk] {
	return func(yield func(byte, chunk) bool) {
		for w := walk(from(file, 2)); ; {
			if _, err := w.ReadSlice(0xff); errors.Is(err, bufio.ErrBufferFull) {
				continue
			}
			header, err := w.Peek(3)
			if err != nil || header[0] == markerEnd {
				return
			}
			marker, size := header[0], int64(binary.BigEndian.Uint16(header[1:]))-2
			if marker == 0 || marker == 0xff || markerRestart0 <= marker && marker <= markerRestart7 {
				continue
			}
			w.skip(3)
			if segment, whole := w.peekChunk(size); !whole || !yield(marker, segment) {
				return
			}
			w.skip(size)
		}
	}
}
