// Package drawing turns Pastime's own SVG drawings into pixels. It is not for what people upload, and draws no text.
package drawing

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"

	"github.com/srwiley/oksvg"
	"github.com/srwiley/rasterx"
)

// PNG draws an SVG at the size of its viewBox.
func PNG(svg io.Reader) ([]byte, error) {
	icon, err := oksvg.ReadIconStream(svg, oksvg.StrictErrorMode)
	if err != nil {
		return nil, fmt.Errorf("read a drawing: %w", err)
	}
	icon.Transform = rasterx.Identity.Scale(1, 1.0001) // oksvg scales a stroke with its path only under a scale that is not uniform.
	width, height := int(icon.ViewBox.W), int(icon.ViewBox.H)
	canvas := image.NewRGBA(image.Rect(0, 0, width, height))
	icon.Draw(rasterx.NewDasher(width, height, rasterx.NewScannerGV(width, height, canvas, canvas.Bounds())), 1)
	var encoded bytes.Buffer
	err = png.Encode(&encoded, canvas)
	return encoded.Bytes(), err
}
