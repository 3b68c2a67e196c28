package hevc

// What the child takes beside libheif's arena.
const (
	startMemory   = 56 << 20 // for the program, and to compile libheif
	runningMemory = 24 << 20 // the most that it may add while it decodes
)

// Memory returns the bytes that a child takes in all, if it is started with an arena of a size.
func Memory(arena int64) int64 { return startMemory + runningMemory + arena }

// Arena returns the bytes that libheif needs for a picture of this format, whose data is of a size.
func (f Format) Arena(dataSize int64) int64 {
	// The data is in the file, and is copied on its way to the decoder, into buffers that grow by doubling.
	const tables, dataCopies, block = 4 << 20, 5, 64
	pixels := int64(f.coded.X+block) * int64(f.coded.Y+block)
	// For each pixel, by how colour is sampled: the decoder's planes, libheif's copy of them at 4:4:4, and the result.
	samples := [...]int64{3, 7, 8, 9}[f.chroma]
	const notes = 3 // bytes that the decoder keeps about a pixel's block. Up to 2 were measured.
	return tables + dataCopies*dataSize + pixels*(samples*int64(f.sampleSize())+notes)
}
