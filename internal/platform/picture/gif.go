package picture

import (
	"encoding/binary"
	"image"
	"image/gif"
	"io"
)

func inspectGIF(file *io.SectionReader) (source, error) {
	const interlaced = 1 << 6
	config, err := gif.DecodeConfig(walk(file))
	if err != nil {
		return source{}, err
	}
	src := source{Config: config, decode: func() (image.Image, error) {
		frame, err := gif.Decode(walk(file))
		if err != nil {
			return nil, err
		}
		return onCanvas(frame, frame.Bounds(), config), nil
	}}
	frame := firstGIFFrame(walk(file))
	if frame == nil {
		return src, io.ErrUnexpectedEOF
	}
	size := image.Pt(int(binary.LittleEndian.Uint16(frame[4:])), int(binary.LittleEndian.Uint16(frame[6:])))
	if src.memory = area(size); frame[8]&interlaced != 0 {
		src.memory *= 2 // The rows are put in order in a copy.
	}
	src.memory += canvasMemory(size, config)
	return src, nil
}

// firstGIFFrame returns the first frame's descriptor, or nil. It passes over extensions as image/gif does.
func firstGIFFrame(w walker) []byte {
	const screenSize, hasPalette, descriptorSize = 13, 1 << 7, 9
	const extension, frame, text, control, application = 0x21, 0x2c, 0x01, 0xf9, 0xff
	read := func() int64 {
		b, _ := w.ReadByte() // At the end it is 0, which ends both loops.
		return int64(b)
	}
	if flags := w.next(screenSize)[10]; flags&hasPalette != 0 {
		w.skip(3 * (2 << (flags & 7)))
	}
	kind := read()
	for ; kind == extension; kind = read() {
		switch read() {
		case text:
			w.skip(13)
		case control:
			w.skip(5)
		case application:
			w.skip(read())
		}
		for size := read(); size > 0; size = read() {
			w.skip(size)
		}
	}
	if kind != frame {
		return nil
	}
	return w.next(descriptorSize)
}
