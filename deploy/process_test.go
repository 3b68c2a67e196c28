//go:build peers

// Package deploy_test runs bin/site as a process, among the real programs that it is deployed with. `make test-peers` runs it.
// It must not import the site, as linking that again would take longer than the tests.
package deploy_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// timeout bounds every wait. Only a failure takes this long.
const timeout = time.Minute

// peer returns the path of a program, from PATH or from where scripts/install puts it.
func peer(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		data := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(os.Getenv("HOME"), ".local", "share"))
		path, err = exec.LookPath(filepath.Join(data, "pastime-peers", "bin", name))
	}
	require.NoError(t, err, "run: scripts/install %s", name)
	return path
}

// process is a server that runs until it is stopped or the test ends.
type process struct {
	t      *testing.T
	output string // the file that it prints to
	ended  chan struct{}
	stop   func()
}

func start(t *testing.T, cmd *exec.Cmd) *process {
	t.Helper()
	output, err := os.CreateTemp(t.TempDir(), "output")
	require.NoError(t, err)
	defer output.Close()
	cmd.Stdout, cmd.Stderr = output, output
	require.NoError(t, cmd.Start())

	p := &process{t: t, output: output.Name(), ended: make(chan struct{})}
	go func() {
		defer close(p.ended)
		_ = cmd.Wait() // What it printed says more.
	}()
	p.stop = sync.OnceFunc(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // It may have ended already.
		defer time.AfterFunc(timeout, func() { _ = cmd.Process.Kill() }).Stop()
		<-p.ended
	})
	t.Cleanup(func() {
		if p.stop(); t.Failed() {
			t.Logf("%s printed:\n%s", cmd.Path, p.printed())
		}
	})
	return p
}

func (p *process) printed() string {
	text, err := os.ReadFile(p.output)
	require.NoError(p.t, err)
	return string(text)
}

// await fails the test if the process ends before something has happened.
func (p *process) await(what string, happened func() bool) {
	p.t.Helper()
	for late := time.After(timeout); !happened(); {
		select {
		case <-p.ended:
			p.t.Fatal("the process ended before ", what)
		case <-late:
			p.t.Fatal("time ran out before ", what)
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func (p *process) awaitPrinted(text string) {
	p.t.Helper()
	p.await("it printed "+text, func() bool { return strings.Contains(p.printed(), text) })
}

func (p *process) awaitListening(port int) {
	p.t.Helper()
	p.await("it listened", func() bool {
		conn, err := net.Dial("tcp", loopback(port))
		return err == nil && conn.Close() == nil
	})
}

func loopback(port int) string { return fmt.Sprint("127.0.0.1:", port) }

var (
	firstPort  = 10000 + rand.IntN(20000)
	portsTaken atomic.Int32
)

// freePort picks from below the range that the kernel hands out, so that no other test is given it before it is used.
func freePort(t *testing.T) int {
	t.Helper()
	for range 100 {
		port := firstPort + int(portsTaken.Add(1))
		if listener, err := net.Listen("tcp", loopback(port)); err == nil {
			require.NoError(t, listener.Close())
			return port
		}
	}
	t.Fatal("no port is free")
	return 0
}

func writeFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}
