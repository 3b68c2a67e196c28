package heif

import (
	"errors"
	"fmt"
	"image"
	"io"

	"pastime/internal/platform/picture/hevc"
)

// layer is a picture's colours, or its transparency, as tiles of one size. One that is not a grid has one tile.
type layer struct {
	size    image.Point
	columns int
	tiles   []tile
	colour  hevc.Colour
	profile []byte
}

type tile struct {
	config []byte
	format hevc.Format
	data   data
}

func (x *index) layerOf(it *item, file *io.SectionReader) (l layer, err error) {
	parts := []*item{it}
	if l.columns = 1; it.kind == "grid" {
		if parts, err = x.readGrid(&l, it, file); err != nil {
			return layer{}, fmt.Errorf("read grid: %w", err)
		}
	}
	for _, part := range parts {
		t, err := x.tileOf(part, file)
		if err != nil {
			return layer{}, fmt.Errorf("read tile %d: %w", len(l.tiles), err)
		}
		l.tiles = append(l.tiles, t)
	}
	if it.kind != "grid" {
		l.size = l.tiles[0].format.Size
	}
	// The picture's word on colour counts over its tiles', and theirs over the stream's.
	l.colour = l.tiles[0].format.Colour
	l.learnColour(x.propertiesOf(parts[0]))
	l.learnColour(x.propertiesOf(it))
	return l, l.check()
}

// readGrid gives the layer its shape, and returns the items that are its tiles.
func (x *index) readGrid(l *layer, grid *item, file *io.SectionReader) (parts []*item, err error) {
	const longest = 12
	d, err := x.dataOf(grid, file)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(d.reader(), longest))
	if err != nil {
		return nil, err
	}
	f := fields{rest: body}
	wide, rows, columns := f.number(2)&1 == 1, 1+int(f.number(1)), 1+int(f.number(1))
	l.columns, l.size = columns, image.Pt(int(f.count(wide)), int(f.count(wide)))
	if len(grid.tiles) != rows*columns || len(grid.tiles) > maxItems {
		return nil, fmt.Errorf("%d tiles for %d rows of %d", len(grid.tiles), rows, columns)
	}
	for _, id := range grid.tiles {
		parts = append(parts, x.items[id])
	}
	return parts, f.err
}

func (x *index) tileOf(it *item, file *io.SectionReader) (t tile, err error) {
	switch {
	case it == nil, it.kind == "":
		return tile{}, errors.New("no such item")
	case it.kind != "hvc1":
		return tile{}, fmt.Errorf("item of kind %q: %w", it.kind, errors.ErrUnsupported)
	}
	t.config = x.property(it, "hvcC")
	if t.format, err = hevc.ParseConfig(t.config); err != nil {
		return tile{}, err
	}
	t.data, err = x.dataOf(it, file)
	return t, err
}

func (l *layer) learnColour(properties []property) {
	for _, p := range properties {
		if p.kind != "colr" {
			continue
		}
		f := fields{rest: p.body}
		switch string(f.take(4)) {
		case "prof", "rICC":
			l.profile = f.rest
		case "nclx":
			code := func(otherwise int) int {
				if n := int(f.number(2)); n != hevc.Unspecified {
					return n
				}
				return otherwise
			}
			said := hevc.Colour{Primaries: code(l.colour.Primaries), Transfer: code(l.colour.Transfer), Matrix: code(l.colour.Matrix)}
			if said.FullRange = f.number(1)&0x80 != 0; f.err == nil {
				l.colour = said
			}
		}
	}
}

// check wants tiles that are alike, and that cover the layer.
func (l layer) check() error {
	first := l.tiles[0].format
	for _, t := range l.tiles {
		if t.format.Size != first.Size || t.format.Planes() != first.Planes() {
			return errors.New("unlike tiles")
		}
	}
	if covered := l.placeOf(len(l.tiles) - 1).Max; covered.X < l.size.X || covered.Y < l.size.Y {
		return fmt.Errorf("tiles cover %v of %v", covered, l.size)
	}
	return nil
}

func (l layer) placeOf(tile int) image.Rectangle {
	size := l.tiles[0].format.Size
	return image.Rectangle{Max: size}.Add(image.Pt(tile%l.columns*size.X, tile/l.columns*size.Y))
}
