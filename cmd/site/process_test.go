package main

import (
	"bufio"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

// With this variable set, the test binary is the site.
const beTheSite = "PASTIME_TEST_IS_SITE"

func TestMain(m *testing.M) {
	if os.Getenv(beTheSite) != "" {
		main()
		return
	}
	m.Run()
}

// installation is a data folder, and the site's commands on it.
type installation struct {
	t   *testing.T
	dir string
}

func install(t *testing.T) installation {
	t.Helper()
	return installation{t, t.TempDir()}
}

func (i installation) command(args ...string) *exec.Cmd {
	self, err := os.Executable()
	require.NoError(i.t, err)
	cmd := exec.Command(self, args...)
	cmd.Dir = "/" // It needs nothing from the checkout.
	cmd.Env = []string{
		beTheSite + "=1", "PASTIME_DATA_DIR=" + i.dir, "PASTIME_ADDR=127.0.0.1:0",
		"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "XDG_DATA_HOME=" + os.Getenv("XDG_DATA_HOME"),
	}
	return cmd
}

// run returns what a command printed, and fails the test unless it exits with the code.
func (i installation) run(code int, args ...string) string {
	i.t.Helper()
	cmd := i.command(args...)
	output, _ := cmd.CombinedOutput() // The code says it all.
	require.Equal(i.t, code, cmd.ProcessState.ExitCode(), string(output))
	return string(output)
}

var listening = regexp.MustCompile(`listening=(\S+)`)

// serve starts the site, and returns its address and a way to end it and learn its exit code.
func (i installation) serve() (url string, end func(syscall.Signal) int) {
	i.t.Helper()
	cmd := i.command()
	logs, err := cmd.StderrPipe()
	require.NoError(i.t, err)
	require.NoError(i.t, cmd.Start())
	end = func(signal syscall.Signal) int {
		_, _ = cmd.Process.Signal(signal), cmd.Wait() // It may have ended already.
		return cmd.ProcessState.ExitCode()
	}
	i.t.Cleanup(func() { end(syscall.SIGTERM) })

	var said strings.Builder
	for lines := bufio.NewScanner(logs); lines.Scan(); said.WriteString(lines.Text() + "\n") {
		if match := listening.FindStringSubmatch(lines.Text()); match != nil {
			return "http://" + match[1], end
		}
	}
	i.t.Fatal("the site did not start:\n", said.String())
	return "", nil
}
