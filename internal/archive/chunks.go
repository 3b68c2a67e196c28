package archive

import (
	"context"
	"io"
	"io/fs"
	"sync"
)

const chunkSize = 1 << 20

// chunks reads an upload back from PostgreSQL, and keeps the chunk that it read last.
type chunks struct {
	fetch func(number int64) ([]byte, error)
	size  int64

	mu     sync.Mutex
	number int64
	data   []byte
}

func (s *Service) open(ctx context.Context, upload Upload) File {
	fetch := func(number int64) ([]byte, error) { return selectChunk(ctx, s.db, upload.ID, number) }
	return File{Name: upload.Name, Size: upload.Size, Data: &chunks{fetch: fetch, size: upload.Size}}
}

// ReadAt implements io.ReaderAt.
func (c *chunks) ReadAt(p []byte, offset int64) (n int, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for n < len(p) {
		at := offset + int64(n)
		if at < 0 || at >= c.size {
			return n, io.EOF
		}
		if c.data == nil || c.number != at/chunkSize {
			c.number = at / chunkSize
			if c.data, err = c.fetch(c.number); err != nil {
				return n, &fs.PathError{Op: "read", Path: "upload", Err: err} // as a file fails, so that the zip is not blamed
			}
		}
		n += copy(p[n:], c.data[at%chunkSize:])
	}
	return n, nil
}
