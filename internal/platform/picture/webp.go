package picture

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"iter"
	"slices"

	"github.com/kovidgoyal/imaging"
	"golang.org/x/image/webp"
)

// riffHeader is the length of a chunk's kind and size.
const riffHeader = 8

func inspectWebP(file *io.SectionReader) (source, error) {
	const fileHeader = 12
	config, err := webp.DecodeConfig(walk(file))
	if err != nil {
		return source{}, err
	}
	src := source{Config: config}
	var firstFrame, still *io.SectionReader
	chunks := from(file, fileHeader)
	for kind, c := range riffChunks(chunks) {
		switch {
		case kind == "EXIF":
			src.exif = c.body
		case kind == "ICCP":
			src.profile = c.body
		case kind == "ANMF" && firstFrame == nil:
			firstFrame = c.body
		case kind == "ANMF":
			src.animated = true
		case (kind == "ALPH" || kind == "VP8 " || kind == "VP8L") && still == nil:
			_, start, _ := c.body.Outer()
			still = from(chunks, start-riffHeader)
		}
	}
	switch {
	case firstFrame != nil:
		return inspectWebPFrame(src, firstFrame)
	case still != nil:
		return inspectWebPPixels(src, still, image.Rect(0, 0, config.Width, config.Height))
	}
	return src, io.ErrUnexpectedEOF
}

func inspectWebPFrame(src source, frame *io.SectionReader) (source, error) {
	const frameHeader = 16
	header := walk(frame).next(frameHeader)
	if header == nil {
		return src, io.ErrUnexpectedEOF
	}
	place := image.Rectangle{Max: point24(header[6:]).Add(image.Pt(1, 1))}.Add(point24(header).Mul(2))
	if place.Max.X > src.Width || place.Max.Y > src.Height {
		return src, errors.New("frame outside the canvas")
	}
	return inspectWebPPixels(src, from(frame, frameHeader), place)
}

// inspectWebPPixels presents the chunks of one picture as a file of their own. The decoder reads no animation,
// and refuses a file whose header is wrong about its transparency, which browsers show.
func inspectWebPPixels(src source, chunks *io.SectionReader, place image.Rectangle) (_ source, err error) {
	const hasAlpha = 1 << 4
	var flags byte
	if string(walk(chunks).next(len("ALPH"))) == "ALPH" {
		flags = hasAlpha
	}
	features := slices.Concat([]byte("WEBPVP8X"), []byte{10, 0, 0, 0, flags, 0, 0, 0}, bytes24(place.Dx()-1), bytes24(place.Dy()-1))
	riff := binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(int64(len(features))+chunks.Size()))
	src.decode = func(context.Context) (image.Image, error) {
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
		case "ALPH": // A byte for each pixel, and four more once it is joined to its colour.
			if total += 5 * area(size); len(c.head) > 0 && c.head[0]&compressed != 0 {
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
		return joinAlpha(lossy), nil
	}
	return img, err
}

// joinAlpha joins a picture's colours and transparency. Given them apart, imaging 1.9.0 takes each row's first alpha for all of it.
func joinAlpha(planes *image.NYCbCrA) *image.NRGBA {
	img := imaging.Clone(&planes.YCbCr)
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			img.Pix[img.PixOffset(x, y)+3] = planes.A[y*planes.AStride+x]
		}
	}
	return img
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
	return func(yield func(string, chunk) bool) {
		w := walk(chunks)
		for header := w.next(riffHeader); header != nil; header = w.next(riffHeader) {
			kind, size := string(header[:4]), int64(binary.LittleEndian.Uint32(header[4:]))
			if c, whole := w.peekChunk(size); !whole || !yield(kind, c) {
				return
			}
			w.skip(size + size%2)
		}
	}
}

func bytes24(n int) []byte { return []byte{byte(n), byte(n >> 8), byte(n >> 16)} }

// point24 reads two little-endian numbers of three bytes each.
func point24(b []byte) image.Point {
	return image.Pt(int(b[0])|int(b[1])<<8|int(b[2])<<16, int(b[3])|int(b[4])<<8|int(b[5])<<16)
}
