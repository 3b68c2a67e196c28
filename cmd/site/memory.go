package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const headroom = 26 << 20

// paceCollector lets the heap grow between collections by headroom, or by a sixth if that is more.
// By default a small heap is collected many times a second, and a large one doubles. GOGC overrides this.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(16, 100*headroom/max(live[0].Value.Uint64(), 4<<20))))
	runtime.AddCleanup(new([64]byte), func(struct{}) { paceCollector() }, struct{}{}) // after the next collection
}
