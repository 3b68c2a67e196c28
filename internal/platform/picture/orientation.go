package picture

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/kovidgoyal/imaging"
)

var exifPrefix = []byte("Exif\x00\x00")

// upright turns and mirrors a picture as an EXIF orientation asks.
func upright(img image.Image, orientation uint16) image.Image {
	switch orientation {
	case 2:
		return imaging.FlipH(img)
	case 3:
		return imaging.Rotate180(img)
	case 4:
		return imaging.FlipV(img)
	case 5:
		return imaging.Transpose(img)
	case 6:
		return imaging.Rotate270(img)
	case 7:
		return imaging.Transverse(img)
	case 8:
		return imaging.Rotate90(img)
	}
	return img
}

// orientation returns the EXIF orientation, or 0. It reads only the first directory, so damage
// elsewhere in the data neither loses the orientation nor leads it in circles.
func orientation(exif []byte) uint16 {
	const header, entrySize, orientationTag = 8, 12, 0x0112
	tiff := bytes.TrimPrefix(exif, exifPrefix)
	if len(tiff) < header {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := int64(order.Uint32(tiff[4:]))
	if directory+2 > int64(len(tiff)) {
		return 0
	}
	entries := tiff[directory+2:]
	for left := order.Uint16(tiff[directory:]); left > 0 && len(entries) >= entrySize; left-- {
		if order.Uint16(entries) == orientationTag {
			return order.Uint16(entries[8:])
		}
		entries = entries[entrySize:]
	}
	return 0
}
