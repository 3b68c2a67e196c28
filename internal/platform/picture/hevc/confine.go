package hevc

import (
	"fmt"
	"syscall"
)

// confine gives the child its arena, and has the system hold it to its limits, even if its parent dies.
func confine(allowed limits) (*arena, error) {
	// The arena is outside Go's heap, where it would let as much garbage pile up again before a collection.
	data, err := syscall.Mmap(-1, 0, int(allowed.Arena), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		return nil, fmt.Errorf("map %d bytes: %w", allowed.Arena, err)
	}
	if err := lower(syscall.RLIMIT_CORE, 0); err != nil {
		return nil, fmt.Errorf("forbid core dumps: %w", err)
	}
	if err := lower(syscall.RLIMIT_CPU, uint64(allowed.Seconds)); err != nil {
		return nil, fmt.Errorf("limit time: %w", err)
	}
	if err := limitGrowth(runningMemory); err != nil {
		return nil, fmt.Errorf("limit memory: %w", err)
	}
	return &arena{data: data[:0]}, nil
}

// lower sets a limit for good, unless it is lower already.
func lower(resource int, most uint64) error {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(resource, &limit); err != nil {
		return err
	}
	most = min(most, limit.Cur)
	return syscall.Setrlimit(resource, &syscall.Rlimit{Cur: most, Max: most})
}
