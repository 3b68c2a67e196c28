package heif

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/picture/picturetest"
)

func TestCropsTurnsAndMirrorsApplyInTheirOrder(t *testing.T) {
	turn := func(quarters byte) property { return property{"irot", []byte{quarters}} }
	upDown, leftRight := property{"imir", []byte{0}}, property{"imir", []byte{1}}
	cut := property{"clap", picturetest.Words(20, 1, 10, 1, -20, 2, 5, 1)} // 10 to the left of the centre, and 5 below
	whole := image.Rect(0, 0, 100, 60)
	for _, c := range []struct {
		properties  []property
		orientation uint16
		crop        image.Rectangle
	}{
		{nil, 1, whole},
		{[]property{leftRight}, 2, whole},
		{[]property{turn(2)}, 3, whole},
		{[]property{upDown}, 4, whole},
		{[]property{turn(3), leftRight}, 5, whole},
		{[]property{turn(3)}, 6, whole},
		{[]property{leftRight, turn(3)}, 7, whole},
		{[]property{turn(1)}, 8, whole},
		{[]property{cut, turn(1)}, 8, image.Rect(30, 30, 50, 40)},
		{[]property{turn(1), cut}, 8, image.Rect(40, 10, 50, 30)},
		{[]property{leftRight, cut}, 2, image.Rect(50, 30, 70, 40)},
	} {
		v, err := viewOf(whole.Size(), c.properties)
		require.NoError(t, err)
		assert.Equal(t, c.orientation, v.orientation(), c.properties)
		assert.Equal(t, c.crop, v.crop, c.properties)
	}
}
