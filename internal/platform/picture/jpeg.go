package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"iter"

	"github.com/kovidgoyal/imaging/jpeg" // reads chroma layouts that image/jpeg refuses
)

const (
	markerProgressive = 0xc2
	markerRestart0    = 0xd0
	markerRestart7    = 0xd7
	markerEnd         = 0xd9
	markerScan        = 0xda
	markerExif        = 0xe1
	markerProfile     = 0xe2
)

// Encoders write about ten scans. Each takes a few bytes to ask for and a pass over every pixel.
const maxScans = 100

func inspectJPEG(data []byte) (source, error) {
	config, err := jpeg.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return source{}, err
	}
	src := source{
		Config:        config,
		bytesPerPixel: 8, // up to four planes, and their conversion
		decode:        func() (image.Image, error) { return jpeg.Decode(bytes.NewReader(data)) },
	}
	if config.ColorModel == color.YCbCrModel || config.ColorModel == color.GrayModel {
		src.bytesPerPixel = 3
	}

	scans := 0
	for marker, body := range jpegSegments(data) {
		switch marker {
		case markerProgressive:
			src.bytesPerPixel *= 5 // An int32 is kept for every sample until the last scan.
		case markerScan:
			scans++
		case markerExif:
			if src.exif == nil && bytes.HasPrefix(body, exifPrefix) {
				src.exif = body
			}
		case markerProfile:
			// Two bytes number the parts of a profile, which encoders write in order.
			if part, ok := bytes.CutPrefix(body, []byte("ICC_PROFILE\x00")); ok && len(part) > 2 && len(src.profile) < maxProfile {
				src.profile = append(src.profile, part[2:]...)
			}
		}
	}
	if scans > maxScans {
		return source{}, errors.New("too many scans")
	}
	return src, nil
}

// jpegSegments yields each marker with its body. Like the decoder, it skips whatever lies between.
func jpegSegments(data []byte) iter.Seq2[byte, []byte] {
	return func(yield func(byte, []byte) bool) {
		for rest := data[2:]; ; {
			_, rest, _ = bytes.Cut(rest, []byte{0xff})
			if len(rest) < 3 || rest[0] == markerEnd {
				return
			}
			marker := rest[0]
			if marker == 0 || marker == 0xff || markerRestart0 <= marker && marker <= markerRestart7 {
				continue
			}
			end := 1 + int(binary.BigEndian.Uint16(rest[1:]))
			if end < 3 || end > len(rest) || !yield(marker, rest[3:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}
