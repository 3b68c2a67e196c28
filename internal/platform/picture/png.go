package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/png"
	"io"
	"iter"
)

// inspectPNG takes an animated PNG for its default image, since image/png skips the other frames.
func inspectPNG(data []byte) (source, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return source{}, err
	}
	src := source{
		Config:        config,
		bytesPerPixel: 4,
		decode:        func() (image.Image, error) { return png.Decode(bytes.NewReader(data)) },
	}
	var packedProfile []byte
	for kind, body := range pngChunks(data) {
		switch kind {
		case "IHDR":
			if depth := body[8]; depth == 16 {
				src.bytesPerPixel *= 2
			}
			if interlaced := body[12] != 0; interlaced {
				src.bytesPerPixel *= 2
			}
		case "eXIf":
			src.exif = body
		case "iCCP":
			_, packedProfile, _ = bytes.Cut(body, []byte{0, 0}) // after a name and the method
		}
	}
	if r, err := zlib.NewReader(bytes.NewReader(packedProfile)); err == nil {
		src.profile, _ = io.ReadAll(io.LimitReader(r, maxProfile)) // A profile cut short is ignored later.
	}
	return src, nil
}

// pngChunks yields the kind and body of each whole chunk.
func pngChunks(data []byte) iter.Seq2[string, []byte] {
	const signature, header, checksum = 8, 8, 4
	return func(yield func(string, []byte) bool) {
		for rest := data[signature:]; len(rest) >= header; {
			end := header + int64(binary.BigEndian.Uint32(rest))
			kind := string(rest[4:header])
			if kind == "IEND" || end+checksum > int64(len(rest)) || !yield(kind, rest[header:end]) {
				return
			}
			rest = rest[end+checksum:]
		}
	}
}
