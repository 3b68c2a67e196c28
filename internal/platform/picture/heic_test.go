package picture_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/picture"
	"pastime/internal/platform/picture/picturetest"
)

func rgb(r, g, b uint8) color.NRGBA { return color.NRGBA{R: r, G: g, B: b, A: 255} }

// The quarters of the encoded files, and the first three in sRGB if they are taken as Display P3.
var (
	rust, leaf, sky, soot = rgb(200, 100, 50), rgb(40, 180, 60), rgb(50, 70, 210), rgb(20, 20, 20)
	rustP3, leafP3, skyP3 = rgb(215, 93, 31), rgb(0, 183, 27), rgb(44, 71, 218)
)

// Each child takes half a second to start, so one file stands for several features, and the cases run together.
// The tests that count allocations are not parallel, and so never run beside these.
func TestAHEICComesOutUprightInItsColours(t *testing.T) {
	t.Parallel()
	grey := func(v uint8) color.NRGBA { return rgb(v, v, v) }
	deep := picturetest.Grid{
		Tile: picturetest.EncodedHEIC(t, "deep"), Columns: 1, Rows: 1, Size: image.Pt(128, 64),
		Properties: [][]byte{picturetest.Box("imir", []byte{1})}, TileProperties: [][]byte{codes(1, 13, 9, true)},
	}
	for name, c := range map[string]struct {
		file []byte
		size image.Point
		want []color.NRGBA
	}{
		"as from an iPhone, cropped to where four tiles meet": {
			heicGrid(t, 3, 2, picturetest.Box("colr", []byte("prof"), displayP3(srgbCurve)), aperture(64, 32, 64, 0), picturetest.Box("irot", []byte{3})),
			image.Pt(32, 64), []color.NRGBA{leafP3, soot, rustP3, skyP3},
		},
		"10 bits, mirrored, with BT.2020 on its tiles": {
			deep.File(t), image.Pt(128, 64), []color.NRGBA{rgb(35, 166, 56), rgb(204, 100, 45), soot, rgb(49, 77, 219)},
		},
		"limited BT.709, said in the stream alone": {
			picturetest.EncodedHEIC(t, "bt709-limited"), image.Pt(128, 64), []color.NRGBA{rgb(223, 106, 38), rgb(17, 167, 50), rgb(35, 71, 229), grey(5)},
		},
		"grey, of an odd size": {
			picturetest.EncodedHEIC(t, "grey-odd"), image.Pt(51, 35), []color.NRGBA{black, grey(80), grey(160), white},
		},
		"transparent": {
			picturetest.EncodedHEIC(t, "clear"), image.Pt(64, 64), []color.NRGBA{rust, {R: leaf.R, G: leaf.G, B: leaf.B, A: 128}, sky, nothing},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			photo := process(t, c.file)
			assert.Equal(t, c.size, size(t, photo.Display))
			assertTiles(t, photo, 2, c.want...)
			_, bare := picture.Bare(photo.Display.Data)
			assert.True(t, bare || photo.Display.Format == picture.PNG)
		})
	}
}

func TestAHEICAvatarIsTheCentralSquare(t *testing.T) {
	t.Parallel()
	avatar, err := picture.NewProcessor(picture.LeastMemory()).Avatar(t.Context(), bytes.NewReader(heicGrid(t, 1, 1, codes(12, 13, 6, true))))
	require.NoError(t, err)
	assert.Equal(t, image.Pt(64, 64), size(t, avatar.Display))
	assertTiles(t, avatar, 2, rustP3, leafP3, skyP3, soot)
}

func TestAHEICWhosePixelsCannotBeDecodedIsDamaged(t *testing.T) {
	t.Parallel()
	file := patched(picturetest.EncodedHEIC(t, "plain"), "mdat", 10, bytes.Repeat([]byte{0xff}, 20))
	_, err := picture.NewProcessor(defaultMemory).Photo(t.Context(), bytes.NewReader(file))
	assert.Equal(t, fault.Field("", "photo.damaged"), err)
}

// cancelling is a file whose request is cancelled when its last byte is read, which for a large HEIC is as it is decoded.
type cancelling struct {
	*bytes.Reader
	cancel context.CancelFunc
}

func (c cancelling) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	if c.Len() == 0 {
		c.cancel()
	}
	return n, err
}

func TestACancelledHEICIsNotCalledDamaged(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := picture.NewProcessor(defaultMemory).Photo(ctx, cancelling{bytes.NewReader(claimedHEIC(t, 64, 64, 64)), cancel})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestAPhonesHEICFitsTheDefaultMemory(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	fits := func(memory int64, file []byte) bool {
		_, err := picture.NewProcessor(memory).Photo(ended, bytes.NewReader(file))
		return errors.Is(err, context.Canceled)
	}
	assert.True(t, fits(picture.LeastMemory(), claimedHEIC(t, 512, 4032, 3024)))
	assert.True(t, fits(defaultMemory, claimedHEIC(t, 1024, 8064, 6048)))
	assert.True(t, fits(defaultMemory, claimedHEIC(t, 512, 9248, 6936)))
	assert.False(t, fits(picture.LeastMemory(), claimedHEIC(t, 512, 8064, 6048)))
}
