package hevc

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
)

// childName is the name under which the program is run to decode, and which ps shows.
const childName = "pastime-heic"

// The parent sends limits, and the child answers with one byte once it is ready.
// Each request is then followed by a configuration and data, and answered with planes.
type (
	limits  struct{ Arena, Seconds int64 }
	request struct{ ConfigSize, DataSize uint32 }
)

// The child takes over here and not in main, so that every program that can start one can be one, tests included.
func init() {
	if len(os.Args) != 1 || os.Args[0] != childName {
		return
	}
	if err := serve(context.Background(), os.Stdin, bufio.NewWriterSize(os.Stdout, pipeBuffer)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func serve(ctx context.Context, in io.Reader, out *bufio.Writer) error {
	var allowed limits
	if err := binary.Read(in, binary.BigEndian, &allowed); err != nil {
		return fmt.Errorf("read limits: %w", err)
	}
	library, err := compileLibheif(ctx)
	if err != nil {
		return err
	}
	debug.FreeOSMemory()
	memory, err := confine(allowed)
	if err != nil {
		return err
	}
	_ = out.WriteByte(0) // Flush reports a failure.
	for {
		if err := out.Flush(); err != nil {
			return fmt.Errorf("answer: %w", err)
		}
		var next request
		if err := binary.Read(in, binary.BigEndian, &next); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("read request: %w", err)
		}
		config := make([]byte, next.ConfigSize)
		if _, err := io.ReadFull(in, config); err != nil {
			return fmt.Errorf("read configuration: %w", err)
		}
		if err := library.decode(ctx, memory, config, int(next.DataSize), in, out); err != nil {
			return err
		}
	}
}
