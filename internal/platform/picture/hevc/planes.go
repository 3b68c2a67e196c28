package hevc

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"
)

// sampleSize is the bytes that the decoder takes for a sample.
func (f Format) sampleSize() int { return (f.lumaDepth + 7) / 8 }

// stride is the bytes that libheif takes for a row: an even number of samples, at least 64, in whole blocks.
func (f Format) stride() int {
	const narrowest, block = 64, 16
	return (max(narrowest, f.Size.X+f.Size.X%2)*f.sampleSize() + block - 1) / block * block
}

// writePlanes writes what libheif has decoded, with one byte for a sample and nothing between the rows.
func (f Format) writePlanes(out io.Writer, planes []byte) error {
	for i := range f.Planes() {
		size := f.stride() * f.Size.Y
		rows := slices.Collect(slices.Chunk(planes[i*size:][:size], f.stride()))
		for y, row := range rows {
			rows[y] = narrow(row, f.Size.X, f.lumaDepth)
		}
		if i > 0 && f.chroma == chroma420 {
			mendEdges(rows)
		}
		for _, row := range rows {
			if _, err := out.Write(row); err != nil {
				return fmt.Errorf("write picture: %w", err)
			}
		}
	}
	return nil
}

// narrow rounds a row's samples to eight bits, in place.
func narrow(row []byte, width, depth int) []byte {
	if extra := depth - 8; extra > 0 {
		for x := range width {
			row[x] = byte(min(255, (int(binary.LittleEndian.Uint16(row[2*x:]))+1<<(extra-1))>>extra))
		}
	}
	return row[:width]
}

// mendEdges gives the outermost pixels the colour of their neighbours. When libheif 1.18 enlarges 4:2:0 colour,
// it takes theirs from the wrong place, which would draw a line round every tile.
func mendEdges(rows [][]byte) {
	copy(rows[0], rows[1])
	copy(rows[len(rows)-1], rows[len(rows)-2])
	for _, row := range rows {
		row[0], row[len(row)-1] = row[1], row[len(row)-2]
	}
}
