// Package picturetest builds files for tests to upload.
package picturetest

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// Camera is the name in the EXIF data of SidewaysJPEG. It must not appear in anything stored.
const Camera = "Pastime Test Camera"

// JPEG returns a picture without metadata, whose left half is red and whose right half is blue.
func JPEG(tb testing.TB, width, height int) []byte {
	tb.Helper()
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.NewUniform(color.RGBA{B: 255, A: 255}), image.Point{}, draw.Src)
	draw.Draw(img, image.Rect(0, 0, width/2, height), image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	var file bytes.Buffer
	require.NoError(tb, jpeg.Encode(&file, img, nil))
	return file.Bytes()
}

// SidewaysJPEG returns a picture stored as 80 × 40, with EXIF orientation 6, a GPS position and the
// name Camera. Upright it is 40 wide and 80 high, red above and blue below.
func SidewaysJPEG(tb testing.TB) []byte {
	tb.Helper()
	const ascii, short, long, rational = 2, 3, 4, 5
	type entry struct {
		Tag, Type    uint16
		Count, Value uint32 // A value of up to four bytes is left-aligned; a longer one is an offset.
	}
	const gpsAt, latitudeAt, longitudeAt, cameraAt = 50, 104, 128, 152
	exif := []byte("Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08")
	for _, part := range []any{
		uint16(3), []entry{
			{0x010f, ascii, uint32(len(Camera) + 1), cameraAt},
			{0x0112, short, 1, 6 << 16},
			{0x8825, long, 1, gpsAt},
		}, uint32(0),
		uint16(4), []entry{
			{1, ascii, 2, 'N' << 24}, {2, rational, 3, latitudeAt},
			{3, ascii, 2, 'E' << 24}, {4, rational, 3, longitudeAt},
		}, uint32(0),
		[]uint32{37, 1, 33, 1, 59, 1},
		[]uint32{126, 1, 58, 1, 41, 1},
		[]byte(Camera + "\x00"),
	} {
		var err error
		exif, err = binary.Append(exif, binary.BigEndian, part)
		require.NoError(tb, err)
	}
	file := JPEG(tb, 80, 40)
	marker := binary.BigEndian.AppendUint16([]byte{0xff, 0xe1}, uint16(2+len(exif)))
	return slices.Concat(file[:2], marker, exif, file[2:])
}

// Drawing returns a PNG of 60 × 60 that is transparent but for a square of ink in its middle.
func Drawing(tb testing.TB, ink color.Color) []byte {
	tb.Helper()
	img := image.NewNRGBA(image.Rect(0, 0, 60, 60))
	draw.Draw(img, img.Rect.Inset(20), image.NewUniform(ink), image.Point{}, draw.Src)
	var file bytes.Buffer
	require.NoError(tb, png.Encode(&file, img))
	return file.Bytes()
}

// Animation returns a GIF of 40 × 20 in which a red dot moves over a ground. A comment in it holds the name Camera.
func Animation(tb testing.TB, frames int, ground color.Color) []byte {
	tb.Helper()
	var all gif.GIF
	for i := range frames {
		frame := image.NewPaletted(image.Rect(0, 0, 40, 20), color.Palette{ground, color.RGBA{R: 255, A: 255}})
		frame.SetColorIndex(i%40, 10, 1)
		all.Image, all.Delay, all.Disposal = append(all.Image, frame), append(all.Delay, 10), append(all.Disposal, gif.DisposalBackground)
	}
	var file bytes.Buffer
	require.NoError(tb, gif.EncodeAll(&file, &all))
	comment := slices.Concat([]byte{0x21, 0xfe, byte(len(Camera))}, []byte(Camera), []byte{0})
	return slices.Insert(file.Bytes(), file.Len()-1, comment...)
}

// OfEachKind returns uploads that are stored as two JPEGs, two PNGs, a GIF and a JPEG, and a GIF and a PNG.
func OfEachKind(tb testing.TB) [][]byte {
	tb.Helper()
	return [][]byte{JPEG(tb, 24, 16), Drawing(tb, color.White), Animation(tb, 3, color.White), Animation(tb, 3, color.Transparent)}
}

// HEIC returns the opening of a HEIC file, as an iPhone writes it. By itself it is a damaged picture.
func HEIC() []byte {
	return []byte("\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic")
}

// HugePNG returns a few bytes that declare 60,000 × 60,000 pixels.
func HugePNG() []byte {
	header := []byte("IHDR")
	header = binary.BigEndian.AppendUint32(header, 60_000)
	header = binary.BigEndian.AppendUint32(header, 60_000)
	header = append(header, 8, 6, 0, 0, 0) // 8-bit RGBA
	file := append([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\x0d"), header...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(header))
}
