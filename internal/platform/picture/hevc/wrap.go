package hevc

import (
	"encoding/binary"
	"slices"
)

// wrap returns the start of a HEIF file that holds one picture and nothing else. The picture's data follows it.
//
// It declares 4:4:4 and an ordinary matrix whatever the stream has, because libheif then hands over the samples
// as they are, with the colour at full size. Any other declaration has it convert them, with losses.
func wrap(config []byte, format Format, dataSize int) []byte {
	config = slices.Clone(config)
	config[configChroma] |= chroma444
	depths := slices.Repeat([]byte{byte(format.lumaDepth)}, format.Planes())
	properties := box("iprp",
		box("ipco",
			box("hvcC", config),
			box("ispe", words(0, format.Size.X, format.Size.Y)),
			box("pixi", words(0), []byte{byte(len(depths))}, depths),
			box("colr", []byte("nclx\x00\x01\x00\x0d\x00\x06\x80"))),
		box("ipma", words(0, 1), []byte{0, 1, 4, 0x81, 2, 3, 4}))
	start := func(dataAt int) []byte {
		return slices.Concat(
			box("ftyp", []byte("heic\x00\x00\x00\x00mif1heic")),
			box("meta", words(0),
				box("hdlr", words(0, 0), []byte("pict"), make([]byte, 13)),
				box("pitm", words(0), []byte{0, 1}),
				box("iinf", words(0), []byte{0, 1}, box("infe", []byte("\x02\x00\x00\x00\x00\x01\x00\x00hvc1\x00"))),
				box("iloc", words(0), []byte{0x44, 0, 0, 1, 0, 1, 0, 0, 0, 1}, words(dataAt, dataSize)),
				properties),
			words(8+dataSize), []byte("mdat"))
	}
	return start(len(start(0)))
}

func box(kind string, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return slices.Concat(words(8+len(body)), []byte(kind), body)
}

func words(values ...int) (data []byte) {
	for _, v := range values {
		data = binary.BigEndian.AppendUint32(data, uint32(v))
	}
	return data
}
