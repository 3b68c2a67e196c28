package hevc

import (
	"fmt"
	"os"
	"strings"
	"syscall"
)

// executable names the running program, even after an upgrade has replaced or removed its file.
func executable() (string, error) { return "/proc/self/exe", nil }

// limitGrowth lets the process have only so many more bytes of writable memory than it has now.
func limitGrowth(bytes uint64) error {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return err
	}
	var kibibytes uint64
	_, line, _ := strings.Cut(string(status), "VmData:")
	if _, err := fmt.Sscan(line, &kibibytes); err != nil {
		return fmt.Errorf("read VmData: %w", err)
	}
	return lower(syscall.RLIMIT_DATA, kibibytes<<10+bytes)
}
