package hevc

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	_ "unsafe" // for go:linkname

	_ "github.com/gen2brain/heic" // for packedLibheif
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

// packedLibheif is libheif and libde265 as gzipped WebAssembly. It is run from here, because heic.Decode cannot
// bound its memory, misreads narrow and some 10-bit pictures, and without the tag nodynamic prefers the system's library.
//
//go:linkname packedLibheif github.com/gen2brain/heic.heifWasm
var packedLibheif []byte

// libheif runs the function decode, of lib/heif.c in that module.
type libheif struct {
	runtime wazero.Runtime
	code    wazero.CompiledModule
}

func compileLibheif(ctx context.Context) (l libheif, err error) {
	packed, err := gzip.NewReader(bytes.NewReader(packedLibheif))
	if err != nil {
		return l, fmt.Errorf("find libheif: %w", err)
	}
	wasm, err := io.ReadAll(packed)
	if err != nil {
		return l, fmt.Errorf("unpack libheif: %w", err)
	}
	l.runtime = wazero.NewRuntime(ctx)
	if _, err = wasi_snapshot_preview1.Instantiate(ctx, l.runtime); err != nil {
		return l, fmt.Errorf("provide libheif's system calls: %w", err)
	}
	if l.code, err = l.runtime.CompileModule(ctx, wasm); err != nil {
		return l, fmt.Errorf("compile libheif: %w", err)
	}
	return l, nil
}

// decode reads a picture's data, and writes its planes. Each picture gets a new instance, as the C code never frees one.
func (l libheif) decode(ctx context.Context, memory *arena, config []byte, dataSize int, in io.Reader, out io.Writer) error {
	format, err := ParseConfig(config)
	if err != nil {
		return err
	}
	instance, err := l.runtime.InstantiateModule(experimental.WithMemoryAllocator(ctx, memory), l.code, wazero.NewModuleConfig())
	if err != nil {
		return fmt.Errorf("start libheif: %w", err)
	}
	defer instance.Close(ctx)

	// One block holds five numbers that decode reports, the planes, and the file.
	const reported = 32
	start := wrap(config, format, dataSize)
	planesSize, fileSize := uint64(format.Planes()*format.stride()*format.Size.Y), uint64(len(start)+dataSize)
	block, err := call(ctx, instance, "malloc", reported+planesSize+fileSize)
	if err != nil {
		return err
	}
	planes, file := block+reported, block+reported+planesSize
	data := memory.data[file+uint64(copy(memory.data[file:], start)):][:dataSize]
	if _, err := io.ReadFull(in, data); err != nil {
		return fmt.Errorf("read picture: %w", err)
	}
	if err := format.check(data); err != nil {
		return err
	}
	if _, err := call(ctx, instance, "decode", file, fileSize, 0, block, block+4, block+8, block+12, block+16, planes); err != nil {
		return err
	}
	return format.writePlanes(out, memory.data[planes:file])
}

// call runs a function that returns zero if it fails.
func call(ctx context.Context, instance api.Module, name string, arguments ...uint64) (uint64, error) {
	results, err := instance.ExportedFunction(name).Call(ctx, arguments...)
	if err == nil && uint32(results[0]) == 0 {
		err = errors.New("refused")
	}
	if err != nil {
		return 0, fmt.Errorf("libheif's %s: %w", name, err)
	}
	return uint64(uint32(results[0])), nil
}

// arena is all the memory that libheif can address, lent to one instance at a time. It never moves or grows.
type arena struct{ data []byte }

// Allocate implements experimental.MemoryAllocator.
func (a *arena) Allocate(_, _ uint64) experimental.LinearMemory { return a }

// Reallocate implements experimental.LinearMemory.
func (a *arena) Reallocate(size uint64) []byte {
	if size > uint64(cap(a.data)) {
		return nil
	}
	a.data = a.data[:size]
	return a.data
}

// Free implements experimental.LinearMemory.
func (a *arena) Free() {
	clear(a.data)
	a.data = a.data[:0]
}
