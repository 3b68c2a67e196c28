package picture

import (
	"bytes"
	"context"
	"io"
)

// Estimate returns what a file is expected to allocate as a photo: to be decoded alone, and in all.
func Estimate(data []byte) (decoding, all int64, err error) {
	src, err := inspect(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
	reducing, finishing := photoLayout.memory(src)
	return src.memory, reducing + finishing + overhead, err
}

// Decode decodes a file and does nothing else.
func Decode(data []byte) error {
	src, err := inspect(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
	if err == nil {
		_, err = src.decode(context.Background())
	}
	return err
}
