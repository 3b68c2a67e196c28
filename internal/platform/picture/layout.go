package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"

	"github.com/kovidgoyal/imaging"
)

const quality = 85

// layout says what to make of a picture.
type layout struct {
	display, thumb int // the longest side of each
	square         bool
}

// memory is what render holds beside the decoded pixels: the picture resized one way, and the
// display size once for each step.
func (l layout) memory(src source) int64 {
	const bytesPerPixel, steps = 4, 4
	size := fitted(image.Pt(src.Width, src.Height), l.display)
	return bytesPerPixel * int64(size.X) * int64(src.Height+steps*size.Y)
}

// render shrinks first, so that every other step works on few pixels.
func (l layout) render(src source) (Photo, error) {
	img, err := src.decode()
	if err != nil {
		return Photo{}, damaged()
	}
	if l.square {
		img = centralSquare(img)
	}
	small := shrink(img, l.display)
	convertToSRGB(small, src.profile)
	img = overWhite(upright(small, src.exif))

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
