package drawing_test

import (
	"bytes"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/drawing"
)

func TestAStrokeGrowsWithItsPath(t *testing.T) {
	t.Parallel()
	data, err := drawing.PNG(strings.NewReader(`<svg viewBox="0 0 60 40"><g transform="scale(10 10)"><path d="M0 2h6" stroke="#f00" stroke-width="2"/></g></svg>`))
	require.NoError(t, err)
	drawn, err := png.Decode(bytes.NewReader(data))
	require.NoError(t, err)

	assert.Equal(t, 60, drawn.Bounds().Dx())
	assert.Equal(t, []color.Color{color.NRGBA{}, color.NRGBA{R: 255, A: 255}}, []color.Color{drawn.At(30, 8), drawn.At(30, 12)})
}
