package picture_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/picture"
	"pastime/internal/platform/picture/picturetest"
)

// assertFrugal fails if f allocates much.
func assertFrugal(t *testing.T, f func()) {
	t.Helper()
	assert.Less(t, allocated(f), int64(16<<20), "bytes allocated")
}

func TestABadFileIsRefusedByNameAndCheaply(t *testing.T) {
	img := tiles(200, 200, 2, red, green, blue, black)
	half := func(file []byte) []byte { return file[:len(file)/2] }
	plainHEIC := picturetest.EncodedHEIC(t, "plain")
	small, large := image.Rect(0, 0, 16, 16), image.Rect(0, 0, 16_000, 16_000)
	for _, c := range []struct {
		message string
		limit   int
		files   map[string][]byte
	}{
		{"photo.too_large", 25, map[string][]byte{"a byte over": make([]byte, picture.MaxBytes+1)}},
		{"photo.too_many_pixels", 100, map[string][]byte{
			"PNG":        picturetest.HugePNG(),
			"JPEG":       append(progressiveJPEG(10_000, 10_001, 0)[:90], segment(0xda)...),
			"GIF":        []byte("GIF89a\x60\xea\x60\xea\x00\x00\x00"),
			"WebP":       webpFile(lossless(16_000, 16_000, red)),
			"HEIC":       claimedHEIC(t, 1024, 10_240, 10_240),
			"a long row": pngFile(t, image.NewGray(image.Rect(0, 0, 70_000, 1))),
		}},
		{"photo.too_much_memory", 0, map[string][]byte{
			"a 16-bit PNG":         blankPNG(t, pngHeader{Width: 10_000, Height: 10_000, Depth: 16, Colour: 6}, 0),
			"a progressive JPEG":   progressiveJPEG(8192, 6144, 1),
			"a HEIC without tiles": claimedHEIC(t, 7168, 7168, 7168),
			"a lossless WebP":      webpFile(lossless(10_000, 10_000, red)),
		}},
		{"photo.avif", 0, map[string][]byte{
			"AVIF":         []byte("\x00\x00\x00\x18ftypavif\x00\x00\x00\x00mif1miaf"),
			"AVIF as HEIF": []byte("\x00\x00\x00\x18ftypmif1\x00\x00\x00\x00mif1avif"),
		}},
		{"photo.unusual_heic", 0, map[string][]byte{
			"an overlay":        patched(picturetest.SidewaysHEIC(t), "grid", 0, []byte("iovl")),
			"an unknown matrix": heicGrid(t, 1, 1, codes(1, 13, 14, true)),
		}},
		{"photo.unknown_format", 0, map[string][]byte{
			"empty": nil,
			"SVG":   []byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`),
			"BMP":   []byte("BM\x00\x00\x00\x00"),
			"MP4":   []byte("\x00\x00\x00\x18ftypisom\x00\x00\x00\x00isommp42"),
		}},
		{"photo.unusual_jpeg", 0, map[string][]byte{
			"luma three times as fine": greyJPEG(baseline, 24, 24, 1, 0x31, 0x11, 0x11),
			"CMYK with coarse black":   greyJPEG(baseline, 24, 24, 1, 0x22, 0x11, 0x11, 0x11),
			"restarts in 4:2:0 scans":  restartingJPEG(0x22),
			"restarts in 4:2:2 scans":  restartingJPEG(0x21),
			"arithmetic coding":        greyJPEG(0xc9, 24, 24, 1, 0x11),
		}},
		{"photo.damaged", 0, map[string][]byte{
			"half a JPEG":             half(jpegFile(t, img)),
			"cut among restarts":      restartingJPEG(0x11)[:200],
			"half a PNG":              half(pngFile(t, img)),
			"half a GIF":              half(gifFile(t, 200, 200, img.Rect, 1)),
			"half a WebP":             half(webpFile(lossyGrey())),
			"the opening of a HEIC":   picturetest.HEIC(),
			"a HEIC short of a byte":  plainHEIC[:len(plainHEIC)-1],
			"a HEIC that overstates":  patched(plainHEIC, "ispe", 8, picturetest.Words(4000, 3000)),
			"a grid short of tiles":   patched(heicGrid(t, 2, 2), "idat", 6, []byte{2, 2}),
			"a grid beyond its tiles": patched(heicGrid(t, 2, 2), "idat", 8, []byte{4, 0}),
			"a crop of nothing":       heicGrid(t, 1, 1, aperture(10, 10, 500, 0)),
			"no pixels":               []byte("GIF89a\x00\x00\x00\x00\x00\x00\x00"),
			"endless scans":           progressiveJPEG(8, 8, 1000),
			"frame beyond its canvas": webpFile(webpCanvas(animated, 16, 16), webpFrame(large, lossless(16_000, 16_000, red))),
			"pixels beyond the frame": webpFile(webpCanvas(animated, 16, 16), webpFrame(small, lossless(16_000, 16_000, red))),
		}},
	} {
		for name, file := range c.files {
			t.Run(name, func(t *testing.T) {
				assertFrugal(t, func() {
					_, err := picture.NewProcessor(defaultMemory).Photo(t.Context(), bytes.NewReader(file))
					assert.Equal(t, &fault.Error{Kind: fault.Invalid, Message: c.message, Limit: c.limit}, err)
				})
			})
		}
	}
}

func TestAProgressiveJPEGWithRestartsAndNoSubsamplingIsTaken(t *testing.T) {
	assertTiles(t, process(t, restartingJPEG(0x11)), 1, midGrey)
}

func TestAFileOfExactlyTheLimitIsTaken(t *testing.T) {
	file := make([]byte, picture.MaxBytes)
	copy(file, picturetest.JPEG(t, 64, 32))
	assertTiles(t, process(t, file), 2, red, blue)
}

func TestOnlyTheFirstFrameOfAnAnimationIsDecoded(t *testing.T) {
	const side, frames = 400, 200
	whole := image.Rect(0, 0, side, side)

	control := func(sequence uint32) []byte {
		return pngChunk("fcTL", bigEndian(sequence, side, side, 0, 0, 1, 0)[:26])
	}
	apng := pngFile(t, tiles(side, side, 1, red), pngChunk("acTL", bigEndian(frames, 0)), control(0))
	blackRows := deflated(t, make([]byte, side*(1+3*side)))
	for i := range uint32(frames - 1) {
		frame := append(control(2*i+1), pngChunk("fdAT", append(bigEndian(2*i+2), blackRows...))...)
		apng = slices.Insert(apng, len(apng)-12, frame...)
	}

	for name, file := range map[string][]byte{
		"GIF":  gifFile(t, side, side, whole, frames),
		"APNG": apng,
		"WebP": webpFile(webpCanvas(animated, side, side), riffChunk("ANIM", make([]byte, 6)),
			webpFrame(whole, lossless(side, side, red)), bytes.Repeat(webpFrame(whole, lossless(side, side, blue)), frames)),
	} {
		t.Run(name, func(t *testing.T) {
			assertFrugal(t, func() { assertTiles(t, process(t, file), 1, red) })
		})
	}
}

func TestBrokenMetadataIsIgnored(t *testing.T) {
	brown := color.NRGBA{R: 200, G: 100, B: 50, A: 255}
	img := tiles(32, 32, 1, brown)
	circular := slices.Concat([]byte("MM\x00\x2a"), bigEndian(8), []byte{0, 0}, bigEndian(14), []byte{0, 0}, bigEndian(8))
	manyTags := displayP3(srgbCurve)
	copy(manyTags[128:], bigEndian(1<<28))
	for name, file := range map[string][]byte{
		"EXIF cut short":      jpegFile(t, img, exifSegment(exifOrientation(binary.BigEndian, 6)[:15])),
		"EXIF in a circle":    jpegFile(t, img, exifSegment(circular)),
		"profile cut short":   jpegFile(t, img, profileSegment(displayP3(srgbCurve)[:250])),
		"overstated tags":     jpegFile(t, img, profileSegment(manyTags)),
		"overstated curve":    jpegFile(t, img, profileSegment(displayP3(append([]byte("curv"), bigEndian(0, 1<<28, 0)...)))),
		"unknown curve":       jpegFile(t, img, profileSegment(displayP3([]byte("what\x00\x00\x00\x00")))),
		"profile that swells": pngFile(t, img, profileChunk(t, make([]byte, 32<<20))),
	} {
		t.Run(name, func(t *testing.T) {
			assertFrugal(t, func() { assertTiles(t, process(t, file), 1, brown) })
		})
	}
}

// failing is a file that can be read only so many times.
type failing struct {
	*bytes.Reader
	reads int
}

var errDisk = errors.New("disk failed")

func (f *failing) Read(p []byte) (int, error) {
	if f.reads--; f.reads < 0 {
		return 0, errDisk
	}
	return f.Reader.Read(p)
}

func TestAFailedReadIsNoFaultOfTheFile(t *testing.T) {
	p, data := picture.NewProcessor(defaultMemory), picturetest.SidewaysJPEG(t)
	for reads := 0; ; reads++ {
		file := &failing{bytes.NewReader(data), reads}
		if _, err := p.Photo(t.Context(), file); file.reads < 0 {
			require.ErrorIs(t, err, errDisk)
		} else {
			require.NoError(t, err)
			return
		}
	}
}

func FuzzAnyFileGivesAPhotoOrAFault(f *testing.F) {
	f.Add(picturetest.SidewaysJPEG(f))
	f.Add(jpegFile(f, tiles(8, 8, 1, red), profileSegment(displayP3(srgbCurve))))
	f.Add(picturetest.Animation(f, 3, nothing))
	f.Add(pngFile(f, tiles(8, 8, 1, red)))
	f.Add(gifFile(f, 8, 8, image.Rect(2, 2, 6, 6), 2))
	f.Add(webpFile(webpCanvas(animated, 20, 20), webpFrame(image.Rect(2, 2, 18, 18), lossyGrey())))
	p := picture.NewProcessor(defaultMemory)
	f.Fuzz(func(t *testing.T, file []byte) {
		if photo, err := p.Photo(t.Context(), bytes.NewReader(file)); err == nil {
			require.True(t, picture.Whole(photo.Display.Data))
		}
		avatar, err := p.Avatar(t.Context(), bytes.NewReader(file))
		if err != nil {
			require.True(t, fault.Is(err, fault.Invalid), err)
			return
		}
		assert.Equal(t, image.Pt(avatar.Thumb.Width, avatar.Thumb.Width), size(t, avatar.Thumb))
	})
}
