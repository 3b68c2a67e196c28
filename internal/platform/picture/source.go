package picture

import (
	"cmp"
	"context"
	"errors"
	"image"
	"image/draw"
	"io"
	"net/http"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/picture/hevc"
)

// maxSide is the most a JPEG or GIF can have. Resizing takes some 100 bytes for each pixel along
// a side, which for a PNG of 100,000,000 × 1 would be gigabytes.
const maxSide = 1<<16 - 1

// The profiles that are applied take between half a kilobyte and a few tens, and the orientation comes early in EXIF data.
const maxMetadata = 256 << 10

// source is what a file says about itself, learnt without decoding a pixel.
type source struct {
	image.Config
	memory        int64                                      // all that decode allocates, in any process
	exif, profile io.Reader                                  // nil if there is none
	orientation   uint16                                     // what a HEIC says of its turn, in place of EXIF data
	space         *colourSpace                               // what a PNG or HEIC says of its colours, in place of a profile
	decode        func(context.Context) (image.Image, error) // the first frame only
	animated      bool                                       // It has more frames.
	animation     *animation                                 // nil unless they can be kept
}

func (s source) pixels() int64 { return area(image.Pt(s.Width, s.Height)) }

func area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }

func ceilDiv(n, by int) int { return (n + by - 1) / by }

var inspectors = map[string]func(*io.SectionReader) (source, error){
	"image/gif":  inspectGIF,
	"image/heic": inspectHEIC,
	"image/jpeg": inspectJPEG,
	"image/png":  inspectPNG,
	"image/webp": inspectWebP,
}

// inspect recognises a file by its content, and refuses one that should not be decoded.
func inspect(file *io.SectionReader) (source, error) {
	data, _ := walk(file).Peek(headSize) // A short file gives what it has.
	kind := cmp.Or(brandedType(data), http.DetectContentType(data))
	if kind == "image/avif" {
		return source{}, fault.Field("", "photo.avif")
	}
	inspector, ok := inspectors[kind]
	if !ok {
		return source{}, fault.Field("", "photo.unknown_format")
	}
	src, err := inspector(file)
	switch {
	case src.pixels() > MaxPixels, max(src.Width, src.Height) > maxSide:
		return source{}, fault.Limit("", "photo.too_many_pixels", MaxPixels/1_000_000)
	case err != nil, src.pixels() == 0:
		return source{}, unreadable(err)
	}
	return src, nil
}

// unreadable is the refusal of a file that a decoder gave up on.
func unreadable(cause error) error {
	switch {
	case errors.Is(cause, errUnusualJPEG):
		return fault.Field("", "photo.unusual_jpeg")
	case errors.Is(cause, errUnusualHEIC):
		return fault.Field("", "photo.unusual_heic")
	case errors.Is(cause, hevc.ErrTooSlow):
		return fault.Field("", "photo.too_slow")
	}
	return damaged()
}

func damaged() error { return fault.Field("", "photo.damaged") }

// readMetadata returns as much of some metadata as is of use. What is cut short is ignored later.
func readMetadata(r io.Reader) []byte {
	if r == nil {
		return nil
	}
	data, _ := io.ReadAll(io.LimitReader(r, maxMetadata))
	return data
}

// canvasMemory is what onCanvas allocates for a frame of a size.
func canvasMemory(frame image.Point, canvas image.Config) int64 {
	if whole := image.Pt(canvas.Width, canvas.Height); frame != whole {
		return 4 * area(whole)
	}
	return 0
}

// onCanvas puts an animation's frame, which may cover only a part of the picture, in its place.
func onCanvas(frame image.Image, place image.Rectangle, canvas image.Config) image.Image {
	whole := image.Rect(0, 0, canvas.Width, canvas.Height)
	if place == whole {
		return frame
	}
	img := image.NewRGBA(whole)
	draw.Draw(img, place, frame, frame.Bounds().Min, draw.Src)
	return img
}
