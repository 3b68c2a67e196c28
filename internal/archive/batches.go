package archive

import "iter"

// A batch is in memory many times over while it is indexed and sent, so its text is bounded as well as its length.
const (
	recordsPerBatch = 2000
	bytesPerBatch   = 512 << 10
)

// batches cuts records into the runs that are inserted together.
func batches(records []Record) iter.Seq[[]Record] {
	return func(yield func([]Record) bool) {
		for rest := records; len(rest) > 0; {
			n, size := 0, 0
			for ; n < min(len(rest), recordsPerBatch) && size < bytesPerBatch; n++ {
				size += len(rest[n].Note) + len(rest[n].Activity)
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}
