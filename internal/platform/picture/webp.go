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

func inspectWebP(data []byte) (source, error) {
	const fileHeader = 12
	config, err := webp.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return source{}, err
	}
	src := source{Config: config, bytesPerPixel: 8} // lossless pixels, and a transform of them
	var firstFrame []byte
	for kind, body := range riffChunks(data[fileHeader:]) {
		switch {
		case kind == "EXIF":
			src.exif = body
		case kind == "ICCP":
			src.profile = body
		case kind == "ANMF" && firstFrame == nil:
			firstFrame = body
			src.bytesPerPixel += 4 // a canvas
		}
	}
	src.decode = func() (image.Image, error) {
		if firstFrame != nil {
			return decodeWebPFrame(firstFrame, config)
		}
		return decodeWebP(bytes.NewReader(data))
	}
	return src, nil
}

// decodeWebPFrame dresses one frame of an animation as a still file, the only kind the decoder reads.
func decodeWebPFrame(frame []byte, canvas image.Config) (image.Image, error) {
	const frameHeader, hasAlpha = 16, 1 << 4
	if len(frame) < frameHeader {
		return nil, io.ErrUnexpectedEOF
	}
	offset, size, chunks := frame[0:6], frame[6:12], frame[frameHeader:]
	place := image.Rectangle{Max: point24(size).Add(image.Pt(1, 1))}.Add(point24(offset).Mul(2))
	if place.Max.X > canvas.Width || place.Max.Y > canvas.Height {
		return nil, errors.New("frame outside the canvas")
	}

	var flags byte
	if bytes.HasPrefix(chunks, []byte("ALPH")) {
		flags = hasAlpha
	}
	features := slices.Concat([]byte("WEBPVP8X"), []byte{10, 0, 0, 0, flags, 0, 0, 0}, size)
	riff := binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(len(features)+len(chunks)))
	img, err := decodeWebP(io.MultiReader(bytes.NewReader(riff), bytes.NewReader(features), bytes.NewReader(chunks)))
	if err != nil {
		return nil, err
	}
	return onCanvas(img, place, canvas), nil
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

// riffChunks yields the kind and body of each whole chunk.
func riffChunks(data []byte) iter.Seq2[string, []byte] {
	const header = 8
	return func(yield func(string, []byte) bool) {
		for rest := data; len(rest) >= header; {
			end := header + int64(binary.LittleEndian.Uint32(rest[4:]))
			if end > int64(len(rest)) || !yield(string(rest[:4]), rest[header:end]) {
				return
			}
			rest = rest[min(end+end%2, int64(len(rest))):]
		}
	}
}

// point24 reads two little-endian numbers of three bytes each.
func point24(b []byte) image.Point {
	return image.Pt(int(b[0])|int(b[1])<<8|int(b[2])<<16, int(b[3])|int(b[4])<<8|int(b[5])<<16)
}
