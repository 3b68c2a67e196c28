package picture

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"context"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"io"
	"iter"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// inspectPNG takes an animated PNG for its default image, since image/png skips the other frames.
func inspectPNG(file *io.SectionReader) (source, error) {
	config, err := png.DecodeConfig(walk(file))
	if err != nil {
		return source{}, err
	}
	src := source{Config: config, decode: func(context.Context) (image.Image, error) { return png.Decode(walk(file)) }}
	var deep, interlaced, transparent bool
	var colour pngColour
	for kind, c := range pngChunks(file) {
		switch kind {
		case "IHDR":
			deep, interlaced = deep || c.head[8] == 16, interlaced || c.head[12] != 0
		case "tRNS":
			transparent = true
		case "acTL":
			src.animated = len(c.head) >= 4 && number(c.head) > 1
		case "eXIf":
			src.exif = c.body
		default:
			colour.learn(kind, c)
		}
	}
	src.space, src.profile = colour.meaning()

	bytesPerPixel := int64(4)
	if _, paletted := config.ColorModel.(color.Palette); paletted ||
		!transparent && (config.ColorModel == color.GrayModel || config.ColorModel == color.Gray16Model) {
		bytesPerPixel = 1
	}
	if deep {
		bytesPerPixel *= 2
	}
	src.memory = bytesPerPixel * (src.pixels() + 2*int64(config.Width)) // the picture, and two rows to undo filters with
	if interlaced {
		src.memory = 2 * (src.memory + bytesPerPixel*int64(config.Width)) // Each pass is a picture of its own first.
	}
	return src, nil
}

// unpackProfile returns nil for a chunk that holds no profile.
func unpackProfile(body io.Reader) io.Reader {
	const longestName = 79
	packed := bufio.NewReader(body)
	head, _ := packed.Peek(longestName + 2) // A short chunk gives what it has.
	name, _, _ := bytes.Cut(head, []byte{0, 0})
	_, _ = packed.Discard(len(name) + 2) // zlib finds that nothing is left.
	profile, err := zlib.NewReader(packed)
	if err != nil {
		return nil
	}
	return profile
}

// pngChunks yields each whole chunk with its kind.
func pngChunks(file *io.SectionReader) iter.Seq2[string, chunk] {
	const headerSize, checksum = 8, 4
	return func(yield func(string, chunk) bool) {
		w := walk(from(file, int64(len(pngSignature))))
		for header := w.next(headerSize); header != nil; header = w.next(headerSize) {
			size, kind := int64(binary.BigEndian.Uint32(header)), string(header[4:])
			if c, whole := w.peekChunk(size); kind == "IEND" || !whole || !yield(kind, c) {
				return
			}
			w.skip(size + checksum)
		}
	}
}
