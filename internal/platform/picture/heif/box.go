package heif

import (
	"errors"
	"fmt"
	"io"
	"iter"
)

// maxMeta is the most bytes that a file's description may have. A phone's has a few thousand, or tens of thousands.
const maxMeta = 1 << 20

var errCutShort = errors.New("box cut short")

// fields reads the body of a box. Past its end it gives zeros and notes the fact, so a caller checks once.
type fields struct {
	rest []byte
	err  error
}

func (f *fields) take(size int64) (data []byte) {
	if size < 0 || size > int64(len(f.rest)) {
		f.rest, f.err = nil, errCutShort
		return nil
	}
	data, f.rest = f.rest[:size], f.rest[size:]
	return data
}

// number reads a big-endian number of some bytes. One of eight may come out negative.
func (f *fields) number(size int64) (n int64) {
	for _, b := range f.take(size) {
		n = n<<8 | int64(b)
	}
	return n
}

// count reads a number of two bytes, or of four.
func (f *fields) count(wide bool) int64 {
	if wide {
		return f.number(4)
	}
	return f.number(2)
}

// version reads the version and the flags with which many boxes start.
func (f *fields) version() (version, flags int64) { return f.number(1), f.number(3) }

// header reads the kind of a box and the size of its body. The box may run to the end of what is left.
func (f *fields) header(left int64) (kind string, bodySize int64) {
	const toTheEnd, large = 0, 1
	size := f.number(4)
	kind = string(f.take(4))
	switch size {
	case toTheEnd:
		return kind, left - 8
	case large:
		return kind, f.number(8) - 16
	}
	return kind, size - 8
}

// boxes yields each box that is left. A fault in reading one of them becomes a fault of the whole.
func (f *fields) boxes() iter.Seq2[string, *fields] {
	return func(yield func(string, *fields) bool) {
		var body fields
		for len(f.rest) > 0 && f.err == nil {
			kind, size := f.header(int64(len(f.rest)))
			if body = (fields{rest: f.take(size)}); f.err != nil || !yield(kind, &body) {
				return
			}
			f.err = body.err
		}
	}
}

// readMeta returns the box that describes a file's items. It may come before or after their data.
func readMeta(file *io.SectionReader) (*fields, error) {
	const mostBoxes, longestHeader = 100, 16
	for at, seen := int64(0), 0; at < file.Size() && seen < mostBoxes; seen++ {
		start := make([]byte, longestHeader)
		n, _ := file.ReadAt(start, at) // A short read is a header that is cut short.
		header := fields{rest: start[:n]}
		kind, size := header.header(file.Size() - at)
		at += int64(n - len(header.rest))
		switch {
		case header.err != nil, size < 0, size > file.Size()-at:
			return nil, errCutShort
		case kind == "meta" && size > maxMeta:
			return nil, fmt.Errorf("%s box of %d bytes: %w", kind, size, errors.ErrUnsupported)
		case kind == "meta":
			meta := &fields{rest: make([]byte, size)}
			_, err := file.ReadAt(meta.rest, at)
			return meta, err
		}
		at += size
	}
	return nil, errors.New("no meta box")
}
