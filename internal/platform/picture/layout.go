package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"runtime"

	"github.com/kovidgoyal/imaging"
)

const quality = 85

// layout says what to make of a picture.
type layout struct {
	display, thumb int // the longest side of each
	square         bool
}

// The layouts.
var (
	photoLayout  = layout{display: MaxSide, thumb: 640}
	avatarLayout = layout{display: 320, thumb: 96, square: true}
)

// memory returns all that reduce allocates, and the most that finish holds. They never hold it at the same time.
func (l layout) memory(src source) (reducing, finishing int64) {
	const bytesPerPixel = 4
	size := image.Pt(src.Width, src.Height)
	if l.square {
		size = image.Pt(min(size.X, size.Y), min(size.X, size.Y))
	}
	display := fitted(size, l.display)
	turned := image.Pt(display.Y, display.X)
	// The display size is there as it came, upright, over white and encoded; the thumbnail only needs the last two.
	copies := 4*area(display) + 2*area(fitted(display, l.thumb))
	return src.memory + shrinkMemory(size, l.display),
		bytesPerPixel*copies + max(shrinkMemory(display, l.thumb), shrinkMemory(turned, l.thumb))
}

// shrinkMemory follows imaging.Resize, which makes a picture narrower and then lower.
// Each pass has a table of weights, and a line of pixels for each core.
func shrinkMemory(size image.Point, longest int) int64 {
	const bytesPerPixel, weightsPerPixelIn, weightsPerPixelOut = 4, 64, 120
	small := fitted(size, longest)
	if small == size {
		return bytesPerPixel * area(size)
	}
	perPixelIn := weightsPerPixelIn + bytesPerPixel*runtime.GOMAXPROCS(0)
	return bytesPerPixel*(area(image.Pt(small.X, size.Y))+area(small)) +
		int64(perPixelIn*(size.X+size.Y)+weightsPerPixelOut*(small.X+small.Y))
}

// reduce decodes a picture and shrinks it at once, so that every other step works on few pixels.
func (l layout) reduce(src source) (_ *image.NRGBA, err error) {
	defer func() { // Recovering here frees the decoder's memory before it is collected.
		if recover() != nil {
			err = damaged()
		}
	}()
	img, err := src.decode()
	if err != nil {
		return nil, damaged()
	}
	if l.square {
		img = centralSquare(img)
	}
	return shrink(img, l.display), nil
}

// finish makes both sizes of what reduce returned.
func (l layout) finish(small *image.NRGBA, src source) (Photo, error) {
	convertToSRGB(small, readMetadata(src.profile))
	img := overWhite(upright(small, readMetadata(src.exif)))

	display, err := encode(img)
	if err != nil {
		return Photo{}, err
	}
	thumb, err := encode(overWhite(shrink(img, l.thumb)))
	return Photo{Display: display, Thumb: thumb}, err
}

// centralSquare shares the picture's pixels, where imaging.CropCenter would copy them.
func centralSquare(img image.Image) image.Image {
	b := img.Bounds()
	side := min(b.Dx(), b.Dy())
	corner := b.Min.Add(image.Pt(b.Dx()-side, b.Dy()-side).Div(2))
	return img.(interface {
		SubImage(image.Rectangle) image.Image
	}).SubImage(image.Rect(0, 0, side, side).Add(corner))
}

func shrink(img image.Image, longest int) *image.NRGBA {
	size := fitted(img.Bounds().Size(), longest)
	if size == img.Bounds().Size() {
		return imaging.Clone(img)
	}
	return imaging.AsNRGBA(imaging.Resize(img, size.X, size.Y, imaging.CatmullRom))
}

// fitted scales a size down until no side is above longest, and leaves no side below one pixel.
func fitted(size image.Point, longest int) image.Point {
	side := max(size.X, size.Y)
	if side <= longest {
		return size
	}
	scale := func(n int) int { return max(1, (n*longest+side/2)/side) }
	return image.Pt(scale(size.X), scale(size.Y))
}

// overWhite returns an opaque picture, in the type that the JPEG encoder reads fastest.
func overWhite(img image.Image) *image.RGBA {
	flat := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(flat, flat.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, img, img.Bounds().Min, draw.Over)
	return flat
}

func encode(img image.Image) (Rendition, error) {
	var out bytes.Buffer
	if err := jpeg.Encode(&out, img, &jpeg.Options{Quality: quality}); err != nil {
		return Rendition{}, fmt.Errorf("encode photo: %w", err)
	}
	return Rendition{JPEG: out.Bytes(), Width: img.Bounds().Dx(), Height: img.Bounds().Dy()}, nil
}
