package picture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"runtime"

	"github.com/kovidgoyal/imaging"

	"pastime/internal/platform/picture/hevc"
)

// layout says what to make of a picture.
type layout struct {
	display, thumb int // the longest side of each
	square         bool
	plays          bool // It keeps an animation if it can.
}

// The layouts.
var (
	photoLayout  = layout{display: MaxSide, thumb: ThumbSide, plays: true}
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
	// The display size is there as it came, upright, and twice encoded; the thumbnail only needs the last two.
	copies := 4*area(display) + 2*area(fitted(display, l.thumb))
	finishing = bytesPerPixel*copies + 2*encoderMemory + max(shrinkMemory(display, l.thumb), shrinkMemory(turned, l.thumb))
	if src.animation != nil {
		finishing += src.animation.memory()
	}
	return src.memory + shrinkMemory(size, l.display), finishing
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
func (l layout) reduce(ctx context.Context, src source) (_ *image.NRGBA, err error) {
	defer func() { // Recovering here frees the decoder's memory before it is collected.
		if recover() != nil {
			err = damaged()
		}
	}()
	img, err := src.decode(ctx)
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, fmt.Errorf("decode a photo: %w", ctx.Err())
	case errors.Is(err, hevc.ErrCannotStart):
		return nil, err
	case err != nil:
		return nil, unreadable(err)
	}
	if l.square {
		img = centralSquare(img)
	}
	return shrink(img, l.display), nil
}

// finish makes both sizes of what reduce returned.
func (l layout) finish(small *image.NRGBA, src source) (photo Photo, err error) {
	convertToSRGB(small, src)
	img := imaging.AsNRGBA(upright(small, cmp.Or(src.orientation, orientation(readMetadata(src.exif)))))

	plays := false
	if src.animation != nil {
		photo.Display, plays = src.animation.copy()
	}
	format := JPEG
	if !img.Opaque() || plays && src.animation.uncovers() {
		format = PNG
	}
	if !plays {
		if photo.LostAnimation = src.animated; format == PNG {
			photo.Ink = inkOf(img)
		}
		if photo.Display, err = encode(img, format); err != nil {
			return Photo{}, err
		}
	}
	photo.Thumb, err = encode(shrink(img, l.thumb), format)
	return photo, err
}

// centralSquare reuses the picture's pixels, where imaging.CropCenter would copy them. The picture is of no use afterwards.
func centralSquare(img image.Image) image.Image {
	b := img.Bounds()
	side := min(b.Dx(), b.Dy())
	corner := b.Min.Add(image.Pt(b.Dx()-side, b.Dy()-side).Div(2))
	if full, ok := img.(*image.YCbCr); ok && full.SubsampleRatio == image.YCbCrSubsampleRatio444 {
		// imaging 1.9.0 steps a whole row past the last one of such a picture, which overruns a part
		// that does not start at the left edge. So the square is first moved to the start of each plane.
		copy(full.Y, full.Y[full.YOffset(corner.X, corner.Y):])
		copy(full.Cb, full.Cb[full.COffset(corner.X, corner.Y):])
		copy(full.Cr, full.Cr[full.COffset(corner.X, corner.Y):])
		corner = b.Min
	}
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
