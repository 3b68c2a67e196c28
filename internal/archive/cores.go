package archive

import (
	"io"
	"runtime"
)

// cores keeps the packing of all exports to half of the machine. With more, pages would wait for the processor,
// and garbage would pile up faster than it is collected.
type cores chan struct{}

func newCores() cores { return make(cores, max(1, runtime.GOMAXPROCS(0)/2)) }

// sharingWriter gives its core to the next export during each write, so a slow reader holds none.
type sharingWriter struct {
	io.Writer
	cores   cores
	holding bool
}

// onCore runs work, which must wait for nothing but this writer.
func (w *sharingWriter) onCore(work func() error) error {
	w.cores <- struct{}{}
	w.holding = true
	defer func() {
		w.holding = false
		<-w.cores
	}()
	return work()
}

func (w *sharingWriter) Write(p []byte) (int, error) {
	if w.holding {
		<-w.cores
		defer func() { w.cores <- struct{}{} }()
	}
	return w.Writer.Write(p)
}
