package picture

import (
	"bytes"
	"errors"
	"image"
	"io"
	"slices"

	"pastime/internal/platform/picture/heif"
)

// errUnusualHEIC is for a file that may be sound, but is not made as cameras make theirs.
var errUnusualHEIC = errors.New("unusual HEIC")

// brandedType tells HEIC from AVIF, and returns nothing for a file that is neither.
func brandedType(head []byte) string {
	if len(head) < 12 || string(head[4:8]) != "ftyp" {
		return ""
	}
	switch string(head[8:12]) {
	case "heic", "heix", "heim", "heis", "hevc", "hevx", "hevm", "hevs":
		return "image/heic"
	case "avif", "avis":
		return "image/avif"
	case "mif1", "mif2", "msf1": // The two share these brands, and list their own after them.
		for brand := range slices.Chunk(head[:min(int64(len(head)), number(head))], 4) {
			if bytes.HasPrefix(brand, []byte("avi")) {
				return "image/avif"
			}
		}
		return "image/heic"
	}
	return ""
}

func inspectHEIC(file *io.SectionReader) (source, error) {
	p, err := heif.Inspect(file)
	if errors.Is(err, errors.ErrUnsupported) {
		return source{}, errUnusualHEIC
	} else if err != nil {
		return source{}, err
	}
	src := source{Config: image.Config{Width: p.Size.X, Height: p.Size.Y}, memory: p.Memory(), orientation: p.Orientation}
	if src.profile = bytes.NewReader(p.Profile); parseProfile(p.Profile) == nil {
		src.space = codedSpace(p.Colour.Primaries, p.Colour.Transfer)
	}
	src.decode = p.Decode
	return src, nil
}
