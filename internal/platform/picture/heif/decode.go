package heif

import (
	"context"
	"fmt"
	"image"
	"io"
	"slices"
	"time"

	"pastime/internal/platform/picture/hevc"
)

// A child's time is several times what a busy, slow machine needs.
const (
	leastTime        = 20 * time.Second
	timePerMegapixel = 2 * time.Second
)

// Memory returns the bytes that Decode takes, here and in its child together.
func (p *Picture) Memory() int64 { return 4*p.pixels() + hevc.Memory(p.arena()) }

func (p *Picture) pixels() int64 { return int64(p.Size.X) * int64(p.Size.Y) }

// arena returns what the most demanding tile needs.
func (p *Picture) arena() (most int64) {
	for _, t := range slices.Concat(p.colours.tiles, p.alpha.tiles) {
		most = max(most, t.format.Arena(t.data.size()))
	}
	return most
}

// Decode returns the picture cropped but not turned, in its own colour space. Any error is the file's fault,
// unless it is hevc.ErrCannotStart or hevc.ErrTooSlow, or the context has ended.
func (p *Picture) Decode(ctx context.Context) (image.Image, error) {
	decoder, err := hevc.Start(ctx, p.arena(), leastTime+timePerMegapixel*time.Duration(p.pixels()/1e6))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()

	// Each plane is first put in a channel as it is, so the picture needs no second copy.
	img := image.NewNRGBA(p.crop)
	if err := p.colours.paint(decoder, img, 0, 3); err != nil {
		return nil, fmt.Errorf("decode colours: %w", decoder.Explain(err))
	}
	toRGB(img.Pix, p.Colour, p.colours.tiles[0].format.Planes() == 1)
	if len(p.alpha.tiles) > 0 {
		if err := p.alpha.paint(decoder, img, 3, 1); err != nil {
			return nil, fmt.Errorf("decode transparency: %w", decoder.Explain(err))
		}
		finishAlpha(img.Pix, p.alpha.colour.FullRange, p.multiplied)
	}
	img.Rect = image.Rectangle{Max: p.Size}
	return img, nil
}

// paint puts the layer's planes in some of the picture's channels, and drops a plane for which there is none.
func (l layer) paint(decoder *hevc.Decoder, img *image.NRGBA, firstChannel, channels int) error {
	row := make([]byte, l.tiles[0].format.Size.X)
	for i, t := range l.tiles {
		place := l.placeOf(i)
		shown := place.Intersect(img.Rect)
		if shown.Empty() {
			continue
		}
		planes, err := decoder.Decode(t.config, t.data.reader(), t.data.size())
		if err != nil {
			return fmt.Errorf("tile %d: %w", i, err)
		}
		for plane := range t.format.Planes() {
			for y := place.Min.Y; y < place.Max.Y; y++ {
				if _, err := io.ReadFull(planes, row); err != nil {
					return fmt.Errorf("tile %d: %w", i, err)
				}
				if plane < channels && shown.Min.Y <= y && y < shown.Max.Y {
					samples := img.Pix[img.PixOffset(shown.Min.X, y)+firstChannel+plane:]
					for x, sample := range row[shown.Min.X-place.Min.X:][:shown.Dx()] {
						samples[4*x] = sample
					}
				}
			}
		}
	}
	return nil
}
