// Package picture turns an uploaded JPEG, PNG, WebP or GIF into upright sRGB JPEGs that hold
// nothing of the original but its pixels.
//
// It does not call imaging.Decode, which decodes every frame of an animation, turns and recolours
// at full size, and trusts the sizes and offsets that metadata declares.
package picture

import (
	"context"
	"fmt"
	"io"
	"runtime"

	"golang.org/x/sync/semaphore"

	"pastime/internal/platform/fault"
)

// The limits on one upload.
const (
	MaxBytes  = 25 << 20
	MaxPixels = 100_000_000
)

// What all uploads together may hold, in bytes. The collector lets the heap grow to twice this.
const (
	fileBudget  = 2 * MaxBytes
	pixelBudget = 192 << 20
)

// Rendition is one size of a photo.
type Rendition struct {
	JPEG          []byte
	Width, Height int
}

// Photo is an upload in the two sizes that are stored. Neither is larger than the original.
type Photo struct {
	Display, Thumb Rendition
}

// Processor bounds the memory of the uploads that pass through it, so a process needs just one.
// It refuses a file with a new *fault.Error, whose Field is the caller's to set.
type Processor struct {
	files, pixels *semaphore.Weighted // always taken in this order
}

// NewProcessor returns a processor with all its memory free.
func NewProcessor() *Processor {
	return &Processor{files: semaphore.NewWeighted(fileBudget), pixels: semaphore.NewWeighted(pixelBudget)}
}

// Photo fits the file's picture within 1600 and 640 pixels.
func (p *Processor) Photo(ctx context.Context, file io.ReadSeeker) (Photo, error) {
	return p.process(ctx, file, layout{display: MaxSide, thumb: 640})
}

// Avatar fits the central square of the file's picture within 320 and 96 pixels.
func (p *Processor) Avatar(ctx context.Context, file io.ReadSeeker) (Photo, error) {
	return p.process(ctx, file, layout{display: 320, thumb: 96, square: true})
}

func (p *Processor) process(ctx context.Context, file io.ReadSeeker, l layout) (photo Photo, err error) {
	size, err := measure(file)
	if err != nil {
		return Photo{}, fmt.Errorf("measure upload: %w", err)
	}
	if size > MaxBytes {
		return Photo{}, fault.Limit("", "photo.too_large", MaxBytes>>20)
	}

	if err := p.files.Acquire(ctx, size); err != nil {
		return Photo{}, err
	}
	defer p.files.Release(size)
	data := make([]byte, size)
	if _, err := io.ReadFull(file, data); err != nil {
		return Photo{}, fmt.Errorf("read upload: %w", err)
	}

	defer func() {
		if recover() != nil {
			photo, err = Photo{}, damaged()
		}
	}()
	src, err := inspect(data)
	if err != nil {
		return Photo{}, err
	}
	return p.render(ctx, src, l)
}

// render waits until the pixels fit the budget. A picture that never would takes all of it.
func (p *Processor) render(ctx context.Context, src source, l layout) (Photo, error) {
	weight := min(src.memory()+l.memory(src), pixelBudget)
	if err := p.pixels.Acquire(ctx, weight); err != nil {
		return Photo{}, err
	}
	defer p.pixels.Release(weight)
	if weight == pixelBudget {
		defer runtime.GC() // Or the next giant would be decoded beside this one's remains.
	}
	return l.render(src)
}

// measure returns the size of the file, and rewinds it.
func measure(file io.Seeker) (int64, error) {
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return 0, err
	}
	_, err = file.Seek(0, io.SeekStart)
	return size, err
}
