package picture

import (
	"bytes"
	"image"
	"image/gif"
)

func inspectGIF(data []byte) (source, error) {
	config, err := gif.DecodeConfig(bytes.NewReader(data))
	return source{
		Config:        config,
		bytesPerPixel: 6, // the frame, twice if interlaced, and a canvas
		decode: func() (image.Image, error) {
			frame, err := gif.Decode(bytes.NewReader(data))
			if err != nil {
				return nil, err
			}
			return onCanvas(frame, frame.Bounds(), config), nil
		},
	}, err
}
