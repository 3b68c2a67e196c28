package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"iter"
	"slices"

	"golang.org/x/image/webp"
)

func inspectWebP(file *io.SectionReader) (source, error) {
	const fileHeader = 12
	config, err := webp.DecodeConfig(walk(file))
	if err != nil {
		return source{}, err
	}
	src := source{Config: config}
	var firstFrame *io.SectionReader
	for kind, c := range riffChunks(from(file, fileHeader)) {
		switch {
		case kind == "EXIF":
			src.exif = c.body
		case kind == "ICCP":
			src.profile = c.body
		case kind == "ANMF" && firstFrame == nil:
			firstFrame = c.body
		}
	}
	if firstFrame != nil {
		return inspectWebPFrame(src, firstFrame)
	}
	src.decode = func() (image.Image, error) { return decodeWebP(walk(file)) }
	src.memory, err = webpMemory(from(file, fileHeader), image.Pt(config.Width, config.Height))
	return src, err
}

// inspectWebPFrame presents one frame of an animation as a still file, the only kind the decoder reads.
func inspectWebPFrame(src source, frame *io.SectionReader) (_ source, err error) {
	const frameHeader, hasAlpha = 16, 1 << 4
	header := walk(frame).next(frameHeader + len("ALPH"))
	if header == nil {
		return src, io.ErrUnexpectedEOF
	}
	offset, size, chunks := header[0:6], header[6:12], from(frame, frameHeader)
	place := image.Rectangle{Max: point24(size).Add(image.Pt(1, 1))}.Add(point24(offset).Mul(2))
	if place.Max.X > src.Width || place.Max.Y > src.Height {
		return src, errors.New("frame outside the canvas")
	}

	var flags byte
	if string(header[frameHeader:]) == "ALPH" {
		flags = hasAlpha
	}
	features := slices.Concat([]byte("WEBPVP8X"), []byte{10, 0, 0, 0, flags, 0, 0, 0}, size)
	riff := binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(int64(len(features))+chunks.Size()))
	src.decode = func() (image.Image, error) {
		img, err := decodeWebP(io.MultiReader(bytes.NewReader(riff), bytes.NewReader(features), walk(chunks)))
		if err != nil {
			return nil, err
		}
		return onCanvas(img, place, src.Config), nil
	}
	src.memory, err = webpMemory(chunks, place.Size())
	src.memory += canvasMemory(place.Size(), src.Config)
	return src, err
}

// webpMemory adds up the chunks that the decoder reads: any transparency, and then the pixels.
func webpMemory(chunks *io.SectionReader, size image.Point) (total int64, err error) {
	const block, blockBytes, compressed = 16, 16*16*3/2 + 4, 3
	for kind, c := range riffChunks(chunks) {
		switch kind {
		case "ALPH":
			if total += area(size); len(c.head) > 0 && c.head[0]&compressed != 0 {
				total += losslessMemory(size, c.body.Size())
			}
		case "VP8 ": // The decoder copies this chunk.
			return total + c.body.Size() + blockBytes*area(image.Pt(ceilDiv(size.X, block), ceilDiv(size.Y, block))), nil
		case "VP8L":
			return total + losslessMemory(size, c.body.Size()), nil
		}
	}
	return 0, io.ErrUnexpectedEOF
}

// losslessMemory is the most that a lossless stream can take, as what it really takes is only known by decoding it.
// A few bytes can ask for a group of full Huffman trees, and the decoder allows 2,600 groups.
func losslessMemory(size image.Point, streamBytes int64) int64 {
	const mostGroups, leastGroupBytes, groupMemory, smallestTile = 2600, 8, 88 << 10, 4
	tiles := area(image.Pt(ceilDiv(size.X, smallestTile), ceilDiv(size.Y, smallestTile)))
	groups := min(mostGroups, 1+streamBytes/leastGroupBytes)
	// The pixels, half as many again if they are packed into a palette, and three maps of the tiles.
	return 4*area(size) + 2*area(size) + 3*4*tiles + groups*groupMemory
}

func decodeWebP(r io.Reader) (image.Image, error) {
	img, err := webp.Decode(r)
	switch lossy := img.(type) {
	case *image.YCbCr:
		widenRange(lossy)
	case *image.NYCbCrA:
		widenRange(&lossy.YCbCr)
	}
	return img, err
}

// widenRange keeps lossy WebP from looking washed out. Its samples run from 16 to 235 (chroma to
// 240), and the decoder hands them over in a type whose samples run from 0 to 255.
func widenRange(img *image.YCbCr) {
	stretch := func(plane []byte, least, most int) {
		span := most - least
		for i, v := range plane {
			plane[i] = byte(min(max(((int(v)-least)*255+span/2)/span, 0), 255))
		}
	}
	stretch(img.Y, 16, 235)
	stretch(img.Cb, 16, 240)
	stretch(img.Cr, 16, 240)
}

// riffChunks yields each whole chunk with its kind.
func riffChunks(chunks *io.SectionReader) iter.Seq2[string, chunk] {
	const headerSize = 8
	return func(yield func(string, chunk) bool) {
		w := walk(chunks)
		for header := w.next(headerSize); header != nil; header = w.next(headerSize) {
			kind, size := string(header[:4]), int64(binary.LittleEndian.Uint32(header[4:]))
			if c, whole := w.peekChunk(size); !whole || !yield(kind, c) {
				return
			}
			w.skip(size + size%2)
		}
	}
}

// point24 reads two little-endian numbers of three bytes each.
func point24(b []byte) image.Point {
	return image.Pt(int(b[0])|int(b[1])<<8|int(b[2])<<16, int(b[3])|int(b[4])<<8|int(b[5])<<16)
}
