// Package heif reads the primary picture of a HEIC file.
//
// It hands the decoder one tile at a time. Given a whole file, the decoder takes some 30 bytes for each pixel,
// and does not tell what its samples mean.
package heif

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"maps"
	"slices"

	"pastime/internal/platform/picture/hevc"
)

// Picture is what a file says of its primary picture.
type Picture struct {
	Size        image.Point // once it is cropped, and before it is turned
	Orientation uint16      // as EXIF numbers them. The file's own EXIF data only repeats it.
	Colour      hevc.Colour
	Profile     []byte // ICC, or nil

	crop           image.Rectangle
	colours, alpha layer // An opaque picture's alpha has no tiles.
	multiplied     bool
}

// Inspect decodes no pixels. Its error is errors.ErrUnsupported for a file that may be sound.
func Inspect(file *io.SectionReader) (*Picture, error) {
	meta, err := readMeta(file)
	if err != nil {
		return nil, err
	}
	x, err := parseIndex(meta)
	if err != nil {
		return nil, err
	}
	primary := x.items[x.primary]
	if primary == nil {
		return nil, errors.New("no primary item")
	}
	colours, err := x.layerOf(primary, file)
	if err != nil {
		return nil, err
	}
	declared := fields{rest: x.property(primary, "ispe")}
	declared.version()
	if longest := int64(max(colours.size.X, colours.size.Y)); max(declared.number(4), declared.number(4)) > longest { // turned or not
		return nil, errors.New("the picture is smaller than it declares")
	}
	v, err := viewOf(colours.size, x.propertiesOf(primary))
	if err != nil {
		return nil, err
	}
	p := &Picture{
		Size: v.crop.Size(), Orientation: v.orientation(), Colour: colours.colour, Profile: colours.profile,
		crop: v.crop, colours: colours, multiplied: primary.multiplied,
	}
	if alpha := x.alpha(); alpha != nil {
		if p.alpha, err = x.layerOf(alpha, file); err != nil {
			return nil, fmt.Errorf("read transparency: %w", err)
		}
		if !p.crop.In(image.Rectangle{Max: p.alpha.size}) {
			return nil, fmt.Errorf("transparency at a smaller size: %w", errors.ErrUnsupported)
		}
	}
	if _, known := matrices[p.Colour.Matrix]; !known && p.Colour.Matrix != matrixNone {
		return nil, fmt.Errorf("matrix %d: %w", p.Colour.Matrix, errors.ErrUnsupported)
	}
	return p, nil
}

// alpha returns the primary item's transparency, or nil. Depth maps and HDR gain maps are attached in the same way.
func (x *index) alpha() *item {
	for _, id := range slices.Sorted(maps.Keys(x.items)) {
		it := x.items[id]
		f := fields{rest: x.property(it, "auxC")}
		f.version()
		switch name, _, _ := bytes.Cut(f.rest, []byte{0}); string(name) {
		case "urn:mpeg:hevc:2015:auxid:1", "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha":
			if slices.Contains(it.describes, x.primary) {
				return it
			}
		}
	}
	return nil
}
