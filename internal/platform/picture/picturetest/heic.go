package picturetest

import (
	"bytes"
	"embed"
	"encoding/binary"
	"image"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// Each was made from a PNG of four plain quarters by `heif-enc -q 80 -p x265:info=0` (libheif 1.15.1).
// Row by row, the quarters are 200,100,50; 40,180,60; 50,70,210 and 20,20,20, coded as full-range BT.601.
//
//	plain          128 × 64
//	bt709-limited  the same, labelled otherwise in its stream alone, behind fields that are seldom there:
//	               -p x265:colormatrix=bt709 -p x265:range=limited -p x265:scaling-list=default -p x265:sar=7:5
//	deep           128 × 64 at 10 bits, from a 16-bit PNG: -p chroma=444
//	clear          64 × 64; the second quarter is half transparent, and the fourth wholly
//	grey-odd       51 × 35, in the greys 0, 80, 160 and 255
//
//go:embed testdata/*.heic
var encodedHEICs embed.FS

// EncodedHEIC returns one of the files above.
func EncodedHEIC(tb testing.TB, name string) []byte {
	tb.Helper()
	file, err := encodedHEICs.ReadFile("testdata/" + name + ".heic")
	require.NoError(tb, err)
	return file
}

// Grid describes a HEIC that is laid out as a phone's is: a grid of tiles, and EXIF data.
// That data is SidewaysJPEG's, with its orientation, its position and the name Camera.
type Grid struct {
	Tile                       []byte // an opaque file from EncodedHEIC, whose picture is repeated
	Columns, Rows              int
	Size                       image.Point
	Properties, TileProperties [][]byte // boxes
}

// File returns the grid as a file.
func (g Grid) File(tb testing.TB) []byte {
	tb.Helper()
	const gridID, exifID, firstTile = 1, 2, 3
	tiles := g.Columns * g.Rows
	shape := slices.Concat([]byte{0, 0, byte(g.Rows - 1), byte(g.Columns - 1)}, shorts(g.Size.X, g.Size.Y))
	jpeg := SidewaysJPEG(tb)
	exif := slices.Concat(Words(6), jpeg[6:4+binary.BigEndian.Uint16(jpeg[4:])])
	coded := findBox(g.Tile, "mdat")[8:]

	ofGrid := append([][]byte{Box("ispe", Words(0, g.Size.X, g.Size.Y))}, g.Properties...)
	ofTile := append([][]byte{findBox(g.Tile, "hvcC"), findBox(g.Tile, "ispe")}, g.TileProperties...)
	associate := func(id, first, count int) []byte {
		entry := append(shorts(id), byte(count))
		for i := range count {
			entry = append(entry, byte(first+i))
		}
		return entry
	}
	kind := func(id int, name string) []byte { return Box("infe", Words(2<<24), shorts(id, 0), []byte(name+"\x00")) }
	start := func(dataAt int) []byte {
		kinds := slices.Concat(kind(gridID, "grid"), kind(exifID, "Exif"))
		places := slices.Concat(shorts(gridID, 1, 0, 1), Words(0, len(shape)), shorts(exifID, 0, 0, 1), Words(dataAt, len(exif)))
		parts, associations := shorts(gridID, tiles), associate(gridID, 1, len(ofGrid))
		for i := range tiles {
			kinds = append(kinds, kind(firstTile+i, "hvc1")...)
			places = slices.Concat(places, shorts(firstTile+i, 0, 0, 1), Words(dataAt+len(exif)+i*len(coded), len(coded)))
			parts = append(parts, shorts(firstTile+i)...)
			associations = append(associations, associate(firstTile+i, 1+len(ofGrid), len(ofTile))...)
		}
		return slices.Concat(HEIC(), Box("meta", Words(0),
			findBox(g.Tile, "hdlr"),
			Box("pitm", Words(0), shorts(gridID)),
			Box("iinf", Words(0), shorts(2+tiles), kinds),
			Box("iref", Words(0), Box("dimg", parts), Box("cdsc", shorts(exifID, 1, gridID))),
			Box("iprp", Box("ipco", slices.Concat(ofGrid, ofTile)...), Box("ipma", Words(0, 1+tiles), associations)),
			Box("idat", shape),
			Box("iloc", Words(1<<24), shorts(0x4400, 2+tiles), places)))
	}
	return append(start(len(start(0))+8), Box("mdat", exif, bytes.Repeat(coded, tiles))...)
}

// SidewaysHEIC returns a picture stored as 80 × 40, which both its own boxes and its EXIF data say to turn.
func SidewaysHEIC(tb testing.TB) []byte {
	tb.Helper()
	return Grid{Tile: EncodedHEIC(tb, "plain"), Columns: 1, Rows: 1, Size: image.Pt(80, 40), Properties: [][]byte{Box("irot", []byte{3})}}.File(tb)
}

// Box returns a box of a HEIC file.
func Box(kind string, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return slices.Concat(Words(8+len(body)), []byte(kind), body)
}

// Words returns big-endian numbers of four bytes each.
func Words(values ...int) (data []byte) {
	for _, v := range values {
		data = binary.BigEndian.AppendUint32(data, uint32(v))
	}
	return data
}

func shorts(values ...int) (data []byte) {
	for _, v := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(v))
	}
	return data
}

func findBox(file []byte, kind string) []byte {
	box := file[bytes.Index(file, []byte(kind))-4:]
	return box[:binary.BigEndian.Uint32(box)]
}
