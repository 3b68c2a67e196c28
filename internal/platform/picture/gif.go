package picture

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"image/gif"
	"io"
)

// The bytes that open a GIF's blocks, and those that name its extensions.
const (
	gifExtension   = 0x21
	gifImage       = 0x2c
	gifTrailer     = 0x3b
	gifText        = 0x01
	gifControl     = 0xf9
	gifApplication = 0xff
)

// gifLoop names the application block that says how often an animation plays.
const gifLoop = "NETSCAPE2.0"

// gifOutline is all that a GIF needs to play, apart from its pixels.
type gifOutline struct {
	screen []byte // the header, with any shared palette
	loops  []byte // two bytes, or nil if it plays once
	frames []gifFrame
	whole  bool // The frames are all that the file has, and none is cut short.
}

type gifFrame struct {
	control    []byte // its disposal, delay and transparent colour, or nil
	head       []byte // its place, any palette of its own, and last the size of its codes
	place      image.Rectangle
	interlaced bool
	pixels     *io.SectionReader // compressed, in sub-blocks
}

func inspectGIF(file *io.SectionReader) (source, error) {
	config, err := gif.DecodeConfig(walk(file))
	if err != nil {
		return source{}, err
	}
	src := source{Config: config, decode: func(context.Context) (image.Image, error) {
		frame, err := gif.Decode(walk(file))
		if err != nil {
			return nil, err
		}
		return onCanvas(frame, frame.Bounds(), config), nil
	}}
	outline := outlineGIF(file)
	if len(outline.frames) == 0 {
		return src, io.ErrUnexpectedEOF
	}
	first := outline.frames[0]
	if src.memory = area(first.place.Size()); first.interlaced {
		src.memory *= 2 // The rows are put in order in a copy.
	}
	src.memory += canvasMemory(first.place.Size(), config)
	if src.animated = len(outline.frames) > 1; src.animated {
		src.animation = newAnimation(outline, config)
	}
	return src, nil
}

// outlineGIF reads a file's blocks without decoding them. It stops at the first frame past MaxFrames.
func outlineGIF(file *io.SectionReader) (o gifOutline) {
	const screenSize, flags = 13, 10
	w := walk(file)
	if o.screen = bytes.Clone(w.next(screenSize)); o.screen == nil {
		return o
	}
	o.screen = append(o.screen, w.next(paletteSize(o.screen[flags]))...)
	var control []byte
	for len(o.frames) <= MaxFrames {
		switch kind, err := w.ReadByte(); {
		case err != nil, kind == gifTrailer: // Some encoders leave the trailer out.
			o.whole = true
			return o
		case kind == gifExtension:
			control = o.readExtension(w, control)
		case kind == gifImage:
			frame, whole := readGIFFrame(w)
			frame.control, control = control, nil
			if o.frames = append(o.frames, frame); !whole {
				return o
			}
		case kind != 0: // Some encoders leave a stray zero between blocks.
			return o
		}
	}
	return o
}

// readExtension passes over an extension as image/gif does, and returns the control that now waits for a frame.
func (o *gifOutline) readExtension(w walker, control []byte) []byte {
	const textSize, controlSize = 13, 5
	switch label, _ := w.ReadByte(); label { // The next read finds that the file has ended.
	case gifText:
		w.skip(textSize)
		control = nil // It was the text's, which no browser draws.
	case gifControl:
		if block := w.next(controlSize); block != nil {
			control = bytes.Clone(block[1:])
		}
	case gifApplication:
		size, _ := w.ReadByte()
		if string(w.next(int(size))) == gifLoop {
			if block, err := w.Peek(4); err == nil && block[0] == 3 && block[1] == 1 {
				o.loops = bytes.Clone(block[2:])
			}
		}
	}
	skipSubBlocks(w)
	return control
}

func readGIFFrame(w walker) (f gifFrame, whole bool) {
	const descriptorSize, flags, interlaced = 9, 8, 1 << 6
	if f.head = bytes.Clone(w.next(descriptorSize)); f.head == nil {
		return f, false
	}
	point := func(b []byte) image.Point {
		return image.Pt(int(binary.LittleEndian.Uint16(b)), int(binary.LittleEndian.Uint16(b[2:])))
	}
	f.place, f.interlaced = image.Rectangle{Max: point(f.head[4:])}.Add(point(f.head)), f.head[flags]&interlaced != 0
	rest := w.next(paletteSize(f.head[flags]) + 1)
	f.head = append(f.head, rest...)
	start := w.offset()
	whole = rest != nil && skipSubBlocks(w)
	f.pixels = io.NewSectionReader(w.file, start, w.offset()-start)
	return f, whole
}

func paletteSize(flags byte) int {
	const hasPalette = 1 << 7
	if flags&hasPalette == 0 {
		return 0
	}
	return 3 * (2 << (flags & 7))
}

// skipSubBlocks reports whether it came to the empty one that ends them.
func skipSubBlocks(w walker) bool {
	for {
		size, err := w.ReadByte()
		if size == 0 {
			return err == nil
		}
		w.skip(int64(size))
	}
}
