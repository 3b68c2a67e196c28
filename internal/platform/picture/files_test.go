package picture_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

var (
	red     = color.NRGBA{R: 255, A: 255}
	green   = color.NRGBA{G: 255, A: 255}
	blue    = color.NRGBA{B: 255, A: 255}
	black   = color.NRGBA{A: 255}
	white   = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	midGrey = color.NRGBA{R: 130, G: 130, B: 130, A: 255}
	nothing = color.NRGBA{}
)

// tiles paints equal tiles, row by row.
func tiles(width, height, columns int, colours ...color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	size := image.Pt(width/columns, height/(len(colours)/columns))
	for i, c := range colours {
		tile := image.Rectangle{Max: size}.Add(image.Pt(i%columns*size.X, i/columns*size.Y))
		draw.Draw(img, tile, image.NewUniform(c), image.Point{}, draw.Src)
	}
	return img
}

// grainy is a gradient with noise, which makes a file as large as a camera's.
func grainy(width, height, grain int) image.Image {
	img := image.NewYCbCr(image.Rect(0, 0, width, height), image.YCbCrSubsampleRatio420)
	for i := range img.Y {
		img.Y[i] = byte(200*i/len(img.Y) + rand.IntN(grain))
	}
	for i := range img.Cb {
		img.Cb[i], img.Cr[i] = 110, 150
	}
	return img
}

func jpegFile(tb testing.TB, img image.Image, segments ...[]byte) []byte {
	tb.Helper()
	var file bytes.Buffer
	require.NoError(tb, jpeg.Encode(&file, img, &jpeg.Options{Quality: 92}))
	return slices.Insert(file.Bytes(), 2, slices.Concat(segments...)...)
}

func segment(marker byte, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return append(binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(2+len(body))), body...)
}

func exifSegment(exif []byte) []byte { return segment(0xe1, []byte("Exif\x00\x00"), exif) }

func profileSegment(profile []byte) []byte {
	return segment(0xe2, []byte("ICC_PROFILE\x00\x01\x01"), profile)
}

// progressiveJPEG is mid-grey in three full planes, and repeats its only scan.
func progressiveJPEG(width, height, scans int) []byte {
	return greyJPEG(progressive, width, height, scans, 0x11, 0x11, 0x11)
}

// The kinds of JPEG frame.
const baseline, progressive = 0xc0, 0xc2

// greyJPEG has a plane for each sampling. Its only codes are a zero bit each, for "no change" and "end of block".
func greyJPEG(kind byte, width, height, scans int, samplings ...byte) []byte {
	frame := binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint16([]byte{8}, uint16(height)), uint16(width))
	frame, planes, blocks := append(frame, byte(len(samplings))), []byte{byte(len(samplings))}, 0
	across, down := 8*int(samplings[0]>>4), 8*int(samplings[0]&0xf)
	for i, s := range samplings {
		frame, planes = append(frame, byte(i+1), s, 0), append(planes, byte(i+1), 0)
		blocks += int(s>>4*(s&0xf)) * ((width + across - 1) / across) * ((height + down - 1) / down)
	}
	scan := append(segment(0xda, planes, []byte{0, 0, 0}), make([]byte, blocks/4+1)...)
	return slices.Concat([]byte{0xff, 0xd8},
		segment(0xdb, []byte{0}, bytes.Repeat([]byte{1}, 64)),
		segment(kind, frame),
		segment(0xc4, []byte{0, 1}, make([]byte, 16), []byte{0x10, 1}, make([]byte, 16)),
		bytes.Repeat(scan, scans), []byte{0xff, 0xd9})
}

// restartingJPEG is progressive, mid-grey and 32 × 32. It has a scan for each plane, and a restart marker after each block.
func restartingJPEG(luma byte) []byte {
	file := greyJPEG(progressive, 32, 32, 0, luma, 0x11, 0x11)
	scans, chroma := segment(0xdd, []byte{0, 1}), 16/(luma>>4*(luma&0xf))
	for plane, blocks := range []byte{16, chroma, chroma} {
		scans = append(append(scans, segment(0xda, []byte{1, byte(plane + 1), 0, 0, 0, 0})...), 0x7f)
		for i := range blocks - 1 {
			scans = append(scans, 0xff, 0xd0+i%8, 0x7f)
		}
	}
	return slices.Insert(file, len(file)-2, scans...)
}

type pngHeader struct {
	Width, Height                                  uint32
	Depth, Colour, Compression, Filter, Interlaced byte
}

// blankPNG has so many bytes of zeros for its rows, and the chunks before them.
func blankPNG(tb testing.TB, header pngHeader, rowBytes int, chunks ...[]byte) []byte {
	tb.Helper()
	fields, err := binary.Append(nil, binary.BigEndian, header)
	require.NoError(tb, err)
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", fields), slices.Concat(chunks...),
		pngChunk("IDAT", deflated(tb, make([]byte, rowBytes))), pngChunk("IEND", nil))
}

// pngFile puts the chunks after the header.
func pngFile(tb testing.TB, img image.Image, chunks ...[]byte) []byte {
	tb.Helper()
	var file bytes.Buffer
	require.NoError(tb, png.Encode(&file, img))
	return slices.Insert(file.Bytes(), 33, slices.Concat(chunks...)...)
}

func pngChunk(kind string, body []byte) []byte {
	chunk := slices.Concat(bigEndian(uint32(len(body))), []byte(kind), body)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

func profileChunk(tb testing.TB, profile []byte) []byte {
	tb.Helper()
	return pngChunk("iCCP", append([]byte("name\x00\x00"), deflated(tb, profile)...))
}

func deflated(tb testing.TB, data []byte) []byte {
	tb.Helper()
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, err := w.Write(data)
	require.NoError(tb, err)
	require.NoError(tb, w.Close())
	return packed.Bytes()
}

// gifFile has a red first frame in the given place, and then blue ones.
func gifFile(tb testing.TB, width, height int, first image.Rectangle, frames int) []byte {
	tb.Helper()
	later := image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{blue, red})
	images := slices.Repeat([]*image.Paletted{later}, frames)
	images[0] = image.NewPaletted(first, color.Palette{red, blue})
	var file bytes.Buffer
	require.NoError(tb, gif.EncodeAll(&file, &gif.GIF{
		Image: images, Delay: make([]int, frames), Config: image.Config{Width: width, Height: height},
	}))
	return file.Bytes()
}

func webpFile(chunks ...[]byte) []byte {
	return riffChunk("RIFF", []byte("WEBP"), slices.Concat(chunks...))
}

func riffChunk(kind string, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return slices.Concat(binary.LittleEndian.AppendUint32([]byte(kind), uint32(len(body))), body, make([]byte, len(body)%2))
}

// The flags of a WebP canvas.
const (
	animated    = 1 << 1
	withAlpha   = 1 << 4
	withExif    = 1 << 3
	withProfile = 1 << 5
)

func webpCanvas(flags byte, width, height int) []byte {
	return riffChunk("VP8X", []byte{flags, 0, 0, 0}, uint24(width-1), uint24(height-1))
}

func webpFrame(place image.Rectangle, chunks ...[]byte) []byte {
	return riffChunk("ANMF", uint24(place.Min.X/2), uint24(place.Min.Y/2), uint24(place.Dx()-1), uint24(place.Dy()-1),
		make([]byte, 4), slices.Concat(chunks...))
}

// bitStream is written from each byte's lowest bit.
type bitStream struct {
	data []byte
	used int
}

func (s *bitStream) put(value, bits int) {
	for i := range bits {
		if s.used%8 == 0 {
			s.data = append(s.data, 0)
		}
		s.data[s.used/8] |= byte(value>>i&1) << (s.used % 8)
		s.used++
	}
}

func losslessHeader(width, height int) *bitStream {
	s := &bitStream{}
	s.put(0x2f, 8)
	s.put(width-1, 14)
	s.put(height-1, 14)
	s.put(0, 5) // version 0, with no transform
	return s
}

// putOneColour gives each prefix code a single symbol, so the pixels take no bits.
func (s *bitStream) putOneColour(c color.NRGBA) {
	for _, symbol := range []uint8{c.G, c.R, c.B, c.A, 0} {
		s.put(0b101, 3)
		s.put(int(symbol), 8)
	}
}

func lossless(width, height int, c color.NRGBA) []byte {
	s := losslessHeader(width, height)
	s.put(0, 2) // no cache or meta codes
	s.putOneColour(c)
	return riffChunk("VP8L", s.data, make([]byte, 4))
}

// losslessWithTrees is a small picture that spends a few bytes on each of many groups of large Huffman trees.
func losslessWithTrees(groups int) []byte {
	const side = 128
	s := losslessHeader(side, side)
	s.put(1|11<<1, 5) // the largest colour cache
	s.put(1, 5)       // meta codes on the smallest tiles, which have no cache
	s.putOneColour(color.NRGBA{R: uint8((groups - 1) >> 8), G: uint8(groups - 1)})
	// Each tree gives all its symbols one length. The place is that length's among the lengths' own codes.
	for range groups {
		for _, tree := range []struct{ symbols, place int }{{2048, 14}, {256, 11}, {256, 11}, {256, 11}, {32, 7}} {
			s.put((tree.place+1-4)<<1, 5)
			s.put(0, 3*tree.place)
			s.put(1, 3)
			s.put(1|5<<1|(tree.symbols-2)<<4, 16)
		}
	}
	return riffChunk("VP8L", s.data, make([]byte, side*side*5))
}

// lossyGrey is 16 × 16 with nothing coded, which leaves it mid-grey.
func lossyGrey() []byte { return lossy(16, 16) }

func lossy(width, height int) []byte {
	partition := 64 + width*height/32
	size := binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(nil, uint16(width)), uint16(height))
	return riffChunk("VP8 ", uint24(partition<<5|1<<4), []byte{0x9d, 0x01, 0x2a}, size, make([]byte, 2*partition))
}

func exifOrientation(order binary.AppendByteOrder, orientation uint16) []byte {
	exif := order.AppendUint16(order.AppendUint16(nil, 'M'<<8|'M'), 42)
	if order == binary.LittleEndian {
		copy(exif, "II")
	}
	exif = order.AppendUint16(order.AppendUint32(exif, 8), 1)
	exif = order.AppendUint32(order.AppendUint16(order.AppendUint16(exif, 0x0112), 3), 1)
	return append(order.AppendUint16(exif, orientation), make([]byte, 6)...)
}

// displayP3 is an ICC profile with the Display P3 primaries, adapted to D50, and the given curve.
func displayP3(curve []byte) []byte {
	xyz := func(x, y, z float64) []byte { return fixed("XYZ \x00\x00\x00\x00", x, y, z) }
	d50 := xyz(0.9642, 1, 0.8249)
	names := []string{"wtpt", "rXYZ", "gXYZ", "bXYZ", "rTRC", "gTRC", "bTRC"}
	tags := [][]byte{
		d50, xyz(0.5151, 0.2412, -0.0011), xyz(0.2920, 0.6922, 0.0419), xyz(0.1571, 0.0666, 0.7841), curve, curve, curve,
	}
	profile := make([]byte, 128)
	copy(profile[8:], "\x04\x00\x00\x00mntrRGB XYZ ")
	copy(profile[36:], "acsp")
	copy(profile[68:], d50[8:])
	profile = append(profile, bigEndian(uint32(len(tags)))...)
	at := len(profile) + 12*len(tags)
	for i, tag := range tags {
		profile = slices.Concat(profile, []byte(names[i]), bigEndian(uint32(at), uint32(len(tag))))
		at += len(tag)
	}
	copy(profile, bigEndian(uint32(at)))
	return append(profile, slices.Concat(tags...)...)
}

var srgbCurve = fixed("para\x00\x00\x00\x00\x00\x03\x00\x00", 2.4, 1/1.055, 0.055/1.055, 1/12.92, 0.04045)

func fixed(prefix string, values ...float64) []byte {
	b := []byte(prefix)
	for _, v := range values {
		b = append(b, bigEndian(uint32(int32(v*65536)))...)
	}
	return b
}

func bigEndian(values ...uint32) (b []byte) {
	for _, v := range values {
		b = binary.BigEndian.AppendUint32(b, v)
	}
	return b
}

func uint24(n int) []byte { return []byte{byte(n), byte(n >> 8), byte(n >> 16)} }
