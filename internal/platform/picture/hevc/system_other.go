//go:build !linux

package hevc

import "os"

func executable() (string, error) { return os.Executable() }

// limitGrowth does nothing, as macOS has no such limit. The arena still bounds all that a file can ask for.
func limitGrowth(uint64) error { return nil }
