package heif

import (
	"bytes"
	"image"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/picture/hevc"
	"pastime/internal/platform/picture/picturetest"
)

func inspect(file []byte) (*Picture, error) {
	return Inspect(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))))
}

func TestThePicturesColoursCountOverItsTilesAndTheirsOverTheStreams(t *testing.T) {
	codes := func(body string) [][]byte { return [][]byte{picturetest.Box("colr", []byte("nclx"+body))} }
	p, err := inspect(picturetest.Grid{
		Tile: picturetest.EncodedHEIC(t, "bt709-limited"), Columns: 1, Rows: 1, Size: image.Pt(128, 64),
		Properties: codes("\x00\x0c\x00\x02\x00\x02\x80"), TileProperties: codes("\x00\x09\x00\x0d\x00\x02\x00"),
	}.File(t))
	require.NoError(t, err)
	assert.Equal(t, hevc.Colour{Primaries: 12, Transfer: 13, Matrix: 1, FullRange: true}, p.Colour)
}

func TestADepthOrGainMapIsNoTransparency(t *testing.T) {
	p, err := inspect(bytes.Replace(picturetest.EncodedHEIC(t, "clear"), []byte("auxid:1"), []byte("auxid:2"), 1))
	require.NoError(t, err)
	assert.Empty(t, p.alpha.tiles)
}

func TestTransparencyIsWidenedAndDividedOut(t *testing.T) {
	pixels := []byte{100, 50, 0, 126, 9, 9, 9, 16, 9, 9, 9, 235}
	finishAlpha(pixels, false, true)
	assert.Equal(t, []byte{199, 100, 0, 128, 9, 9, 9, 0, 9, 9, 9, 255}, pixels)
}

func TestNoChangeToOneByteUpsetsInspection(t *testing.T) {
	for _, file := range [][]byte{picturetest.SidewaysHEIC(t), picturetest.EncodedHEIC(t, "clear")} {
		for at := range file {
			for _, value := range []byte{0, 1, 0x7f, 0xff} {
				changed := slices.Clone(file)
				changed[at] = value
				assertSane(t, changed)
			}
			_, err := inspect(file[:at])
			require.Error(t, err, "cut at %d", at)
		}
	}
}

func FuzzInspection(f *testing.F) {
	f.Add(picturetest.SidewaysHEIC(f))
	f.Add(picturetest.EncodedHEIC(f, "clear"))
	f.Add(picturetest.EncodedHEIC(f, "grey-odd"))
	f.Fuzz(assertSane)
}

func assertSane(t *testing.T, file []byte) {
	t.Helper()
	if p, err := inspect(file); err == nil {
		require.Positive(t, min(p.Size.X, p.Size.Y))
		require.Greater(t, p.Memory(), 4*p.pixels())
	}
}
