// Package picture turns an uploaded JPEG, HEIC, PNG, WebP or GIF into upright sRGB files that hold
// nothing of the original but its pixels: JPEGs, PNGs if it has transparency, and a GIF if it is one that plays.
//
// It does not call imaging.Decode, which decodes every frame of an animation, turns and recolours
// at full size, and trusts the sizes and offsets that metadata declares.
package picture

import (
	"context"
	"fmt"
	"image"
	"io"

	"pastime/internal/platform/fault"
)

// The limits on one upload.
const (
	MaxBytes  = 25 << 20
	MaxPixels = 100_000_000
)

// overhead is what any picture may take for its decoder's tables and buffers, and for its metadata.
const overhead = 2 << 20

// Rendition is one size of a photo.
type Rendition struct {
	Data          []byte
	Format        Format
	Width, Height int
}

// Photo is an upload in the two sizes that are stored. Neither is larger than the original.
// The thumbnail is always still, and is a PNG if anything can show through the picture.
type Photo struct {
	Display, Thumb Rendition
	Ink            Ink  // if the display size is a PNG
	LostAnimation  bool // The upload moved, and only its first frame is here.
}

// Processor bounds the memory of the uploads that pass through it, so a process needs just one.
// It refuses a file with a new *fault.Error, whose Field is the caller's to set.
type Processor struct {
	memory *budget
}

// NewProcessor returns a processor that stays within some bytes of memory, which should be at least LeastMemory.
func NewProcessor(memory int64) *Processor {
	return &Processor{memory: newBudget(memory)}
}

// LeastMemory returns the bytes that a processor needs for a 50-megapixel phone photo with its colour at full resolution.
func LeastMemory() int64 {
	const width, height = 8192, 6144
	frame := jpegFrame{planes: []image.Point{{1, 1}, {1, 1}, {1, 1}}}
	reducing, finishing := photoLayout.memory(source{Config: image.Config{Width: width, Height: height}, memory: frame.memory(width, height)})
	return max(reducing, finishing) + overhead + looseGarbage
}

// Photo fits the file's picture within 1600 and 640 pixels. A GIF that keeps playing also keeps its size.
func (p *Processor) Photo(ctx context.Context, file io.ReadSeeker) (Photo, error) {
	return p.process(ctx, file, photoLayout)
}

// Avatar fits the central square of the file's picture within 320 and 96 pixels. It is always still.
func (p *Processor) Avatar(ctx context.Context, file io.ReadSeeker) (Photo, error) {
	return p.process(ctx, file, avatarLayout)
}

func (p *Processor) process(ctx context.Context, file io.ReadSeeker, l layout) (photo Photo, err error) {
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return Photo{}, fmt.Errorf("measure upload: %w", err)
	}
	if size > MaxBytes {
		return Photo{}, fault.Limit("", "photo.too_large", MaxBytes>>20)
	}

	parts := &upload{file: file}
	defer func() {
		if recover() != nil {
			photo, err = Photo{}, damaged()
		}
		if parts.failed != nil {
			photo, err = Photo{}, fmt.Errorf("read upload: %w", parts.failed)
		}
	}()
	src, err := inspect(io.NewSectionReader(parts, 0, size))
	if err != nil {
		return Photo{}, err
	}
	return p.render(ctx, src, l)
}

// render waits until there is memory for the picture, and refuses one for which there never would be.
func (p *Processor) render(ctx context.Context, src source, l layout) (Photo, error) {
	if !l.plays {
		src.animation = nil
	}
	reducing, finishing := l.memory(src)
	need := max(reducing, finishing) + overhead
	if need > p.memory.size {
		return Photo{}, fault.Field("", "photo.too_much_memory")
	}
	if err := p.memory.take(ctx, need); err != nil {
		return Photo{}, fmt.Errorf("wait for memory to decode a photo: %w", err)
	}
	defer p.memory.giveBack(need)

	small, err := l.reduce(ctx, src)
	p.memory.collect(reducing)
	if err != nil {
		return Photo{}, err
	}
	defer p.memory.collect(finishing)
	return l.finish(small, src)
}
