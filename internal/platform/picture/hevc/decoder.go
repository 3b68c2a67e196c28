// Package hevc decodes the HEVC pictures that a HEIC file is made of, in a child process that is bounded in memory and time.
package hevc

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"syscall"
	"time"
)

const pipeBuffer = 64 << 10

// startTimeout is for compiling the decoder, which takes long on a slow or busy machine, and which no picture can prolong.
const startTimeout = 2 * time.Minute

// ErrCannotStart is a failure of the machine. Once a child has started, its failure is the picture's fault.
var ErrCannotStart = errors.New("start the HEIC decoder")

// ErrTooSlow may be the fault of either.
var ErrTooSlow = errors.New("the HEIC decoder ran out of time")

// childEnvironment keeps the site's secrets from the child, and keeps it to one core and little garbage.
var childEnvironment = []string{"GOMAXPROCS=1", "GOGC=50", "GOTRACEBACK=none"}

// Decoder is a child that decodes one picture after another.
type Decoder struct {
	child  *exec.Cmd
	kill   context.CancelFunc
	ended  func() error
	in     io.Writer
	out    *bufio.Reader
	stderr firstWords
}

// Start runs this program again, as a child that takes Memory(arena). It is killed when the context ends,
// or the timeout, which runs from when it is ready.
func Start(ctx context.Context, arena int64, timeout time.Duration) (*Decoder, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	clock := time.AfterFunc(startTimeout, func() { cancel(context.DeadlineExceeded) })
	d := &Decoder{ended: func() error { return context.Cause(ctx) }, kill: func() {
		clock.Stop()
		cancel(nil)
	}}
	if err := d.start(ctx, limits{Arena: arena, Seconds: int64((startTimeout + timeout) / time.Second)}); err != nil {
		d.Close()
		return nil, fmt.Errorf("%w: %w: %q", ErrCannotStart, err, d.stderr.text)
	}
	clock.Reset(timeout)
	return d, nil
}

func (d *Decoder) start(ctx context.Context, allowed limits) error {
	path, err := executable()
	if err != nil {
		return err
	}
	d.child = exec.CommandContext(ctx, path)
	d.child.Args, d.child.Env, d.child.Stderr = []string{childName}, childEnvironment, &d.stderr
	d.child.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // Ctrl-C must not end a request that the site would finish.
	if d.in, err = d.child.StdinPipe(); err != nil {
		return err
	}
	out, err := d.child.StdoutPipe()
	if err != nil {
		return err
	}
	d.out = bufio.NewReaderSize(out, pipeBuffer)
	if err := d.child.Start(); err != nil {
		return err
	}
	if err := binary.Write(d.in, binary.BigEndian, allowed); err != nil {
		return err
	}
	_, err = d.out.ReadByte()
	return err
}

// Decode returns a picture's planes, one after another, each at the full size with a byte for a sample.
// They must all be read before the next call. If the picture is damaged, they end early.
func (d *Decoder) Decode(config []byte, data io.Reader, dataSize int64) (io.Reader, error) {
	err := binary.Write(d.in, binary.BigEndian, request{ConfigSize: uint32(len(config)), DataSize: uint32(dataSize)})
	if err == nil {
		_, err = d.in.Write(config)
	}
	if err == nil {
		_, err = io.CopyN(d.in, data, dataSize)
	}
	if err != nil {
		return nil, fmt.Errorf("send a picture to its decoder: %w", err)
	}
	return d.out, nil
}

// Explain returns a failure to read a picture, or ErrTooSlow if the child was killed for its time.
func (d *Decoder) Explain(err error) error {
	if errors.Is(d.ended(), context.DeadlineExceeded) {
		return ErrTooSlow
	}
	return err
}

// Close kills the child, and returns when its memory is free.
func (d *Decoder) Close() {
	d.kill()
	if d.child != nil {
		_ = d.child.Wait() // It can only say that the child was killed, or had failed already.
	}
}

// firstWords keeps the start of what is written to it.
type firstWords struct{ text []byte }

// Write implements io.Writer.
func (w *firstWords) Write(p []byte) (int, error) {
	const most = 500
	w.text = append(w.text, p[:min(len(p), most-len(w.text))]...)
	return len(p), nil
}
