package picture_test

import (
	"bytes"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"pastime/internal/platform/picture"
)

// BenchmarkUploads reports the time for a batch of simultaneous uploads, and what it adds to the resident memory at its peak.
func BenchmarkUploads(b *testing.B) {
	for _, c := range []struct {
		name    string
		uploads int
		file    func() []byte
	}{
		{"12MP", 1, func() []byte { return jpegFile(b, grainy(4000, 3000, 24)) }},
		{"12MP-P3", 1, func() []byte { return jpegFile(b, grainy(4000, 3000, 24), profileSegment(displayP3(srgbCurve))) }},
		{"12MP", 20, func() []byte { return jpegFile(b, grainy(4000, 3000, 24)) }},
		{"12MP-progressive", 20, func() []byte { return progressiveJPEG(4000, 3000, 1) }},
		{"12MP-PNG", 20, func() []byte { return pngFile(b, tiles(4000, 3000, 2, red, blue)) }},
		{"100MP", 1, func() []byte { return jpegFile(b, grainy(10_000, 10_000, 6)) }},
		{"50MP-progressive", 4, func() []byte { return greyJPEG(progressive, 8192, 6144, 1, 0x22, 0x11, 0x11) }},
		{"100MP-PNG", 1, func() []byte { return pngFile(b, tiles(10_000, 10_000, 2, red, blue)) }},
	} {
		b.Run(fmt.Sprintf("%dx%s", c.uploads, c.name), func(b *testing.B) { measureUploads(b, defaultMemory, c.uploads, c.file()) })
	}
	b.Run("4x50MP-444-least", func(b *testing.B) {
		measureUploads(b, picture.LeastMemory(), 4, greyJPEG(baseline, 8192, 6144, 1, 0x11, 0x11, 0x11))
	})
}

func measureUploads(b *testing.B, memory int64, atOnce int, file []byte) {
	b.Helper()
	p := picture.NewProcessor(memory)
	resetPeak(b)
	before := peakBytes(b)
	for b.Loop() {
		var uploads errgroup.Group
		for range atOnce {
			uploads.Go(func() error {
				_, err := p.Photo(b.Context(), bytes.NewReader(file))
				return err
			})
		}
		require.NoError(b, uploads.Wait())
	}
	b.ReportMetric(float64(len(file))/1e6, "file-MB")
	b.ReportMetric(float64(memory)/1e6, "allowed-MB")
	b.ReportMetric((peakBytes(b)-before)/1e6, "added-MB")
}

func resetPeak(b *testing.B) {
	b.Helper()
	debug.FreeOSMemory()
	require.NoError(b, os.WriteFile("/proc/self/clear_refs", []byte("5"), 0))
}

func peakBytes(b *testing.B) float64 {
	b.Helper()
	status, err := os.ReadFile("/proc/self/status")
	require.NoError(b, err)
	_, line, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	_, err = fmt.Sscan(line, &kibibytes)
	require.NoError(b, err)
	return kibibytes * 1024
}
