package heif

import (
	"bytes"
	"errors"
	"io"
)

// maxExtents bounds the pieces of one item's data. Cameras write one.
const maxExtents = 16

// What an item's offsets are counted in.
const (
	inFile = 0
	inMeta = 1
)

// place is where an item's data is.
type place struct {
	within  int64
	extents []extent
}

type extent struct{ offset, size int64 }

func (x *index) readPlaces(f *fields) {
	version, _ := f.version()
	sizes := f.number(2)
	offsetSize, lengthSize, baseSize, indexSize := sizes>>12, sizes>>8&15, sizes>>4&15, sizes&15
	if version == 0 {
		indexSize = 0
	}
	for left := f.count(version > 1); left > 0 && f.err == nil; left-- {
		it := x.readItem(f, version > 1)
		if version > 0 {
			it.place.within = f.number(2) & 15
		}
		f.take(2)
		base := f.number(baseSize)
		for extents := f.number(2); extents > 0 && f.err == nil; extents-- {
			f.take(indexSize)
			it.place.extents = append(it.place.extents, extent{base + f.number(offsetSize), f.number(lengthSize)})
			if len(it.place.extents) > maxExtents {
				f.err = errTooMany
			}
		}
	}
}

// data is an item's bytes, in their pieces.
type data []*io.SectionReader

// dataOf refuses an item whose data is not all there.
func (x *index) dataOf(it *item, file *io.SectionReader) (d data, err error) {
	if it.place.within == inMeta {
		file = io.NewSectionReader(bytes.NewReader(x.inline), 0, int64(len(x.inline)))
	} else if it.place.within != inFile {
		return nil, errors.ErrUnsupported
	}
	for _, e := range it.place.extents {
		if e.size == 0 { // It runs to the end.
			e.size = file.Size() - e.offset
		}
		if e.offset < 0 || e.size <= 0 || e.size > file.Size()-e.offset {
			return nil, errors.New("data outside the file")
		}
		d = append(d, io.NewSectionReader(file, e.offset, e.size))
	}
	if d.size() == 0 || d.size() > file.Size() {
		return nil, errors.New("no data, or more than the file has")
	}
	return d, nil
}

func (d data) size() (total int64) {
	for _, piece := range d {
		total += piece.Size()
	}
	return total
}

func (d data) reader() io.Reader {
	var pieces []io.Reader
	for _, piece := range d {
		pieces = append(pieces, io.NewSectionReader(piece, 0, piece.Size()))
	}
	return io.MultiReader(pieces...)
}
