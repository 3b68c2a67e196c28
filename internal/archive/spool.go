package archive

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/jackc/pgx/v5"
	"github.com/klauspost/compress/s2"
)

// spoolBlock is how much of a list is in memory at once.
const spoolBlock = 64 << 10

// spool is a temporary file of rows. They come from PostgreSQL at its pace, and leave at the pace of a download.
type spool struct {
	file   *os.File
	packer *s2.Writer
}

func newSpool() (*spool, error) {
	file, err := os.CreateTemp("", "pastime-export")
	if err != nil {
		return nil, fmt.Errorf("make room for an export: %w", err)
	}
	// Without a name the file goes when it is closed, even by a crash.
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(fmt.Errorf("make room for an export: %w", err), file.Close())
	}
	return &spool{file: file, packer: s2.NewWriter(nil, s2.WriterConcurrency(1), s2.WriterBlockSize(spoolBlock))}, nil
}

// list is the rows of one query, in a spool. It can be read any number of times.
type list[T any] struct {
	file       *os.File
	start, end int64
	length     int
}

// fill runs a query whose columns are T's fields, in order, and adds its rows to the spool.
func (l *list[T]) fill(ctx context.Context, tx pgx.Tx, to *spool, sql string, args ...any) (err error) {
	l.file = to.file
	if l.start, err = to.file.Seek(0, io.SeekCurrent); err != nil {
		return err
	}
	to.packer.Reset(to.file)
	encoder := gob.NewEncoder(to.packer)
	rows, _ := tx.Query(ctx, sql, args...) // The error comes back from the rows.
	defer rows.Close()
	for ; rows.Next(); l.length++ {
		row, err := pgx.RowToStructByPos[T](rows)
		if err != nil {
			return err
		}
		if err := encoder.Encode(&row); err != nil {
			return err
		}
	}
	if err := errors.Join(rows.Err(), to.packer.Close()); err != nil {
		return err
	}
	l.end, err = to.file.Seek(0, io.SeekCurrent)
	return err
}

// each visits the rows in order, and stops at the first error.
func (l *list[T]) each(visit func(T) error) error {
	if l.length == 0 {
		return nil
	}
	decoder := gob.NewDecoder(s2.NewReader(io.NewSectionReader(l.file, l.start, l.end-l.start), s2.ReaderMaxBlockSize(spoolBlock)))
	for range l.length {
		var row T
		if err := decoder.Decode(&row); err != nil {
			return fmt.Errorf("read an export's rows back: %w", err)
		}
		if err := visit(row); err != nil {
			return err
		}
	}
	return nil
}
