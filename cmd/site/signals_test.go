package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

// With this variable set, the test says which signal ended its context.
const awaitASignal = "PASTIME_TEST_AWAITS_SIGNAL"

func TestAHangUpStopsTheSiteUnlessItRunsUnderNohup(t *testing.T) {
	if os.Getenv(awaitASignal) != "" {
		ctx, stop := untilSignalled()
		defer stop()
		fmt.Println("ready")
		<-ctx.Done()
		fmt.Println(context.Cause(ctx))
		return
	}
	// While this process listens for hang-ups, its children do not inherit a nohup that the tests run under.
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	defer signal.Stop(hangUps)
	self, err := os.Executable()
	require.NoError(t, err)

	for launcher, signals := range map[string][]syscall.Signal{"env": {syscall.SIGHUP}, "nohup": {syscall.SIGHUP, syscall.SIGTERM}} {
		cmd := exec.CommandContext(t.Context(), launcher, self, "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), awaitASignal+"=1")
		output, err := cmd.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		lines := bufio.NewScanner(output)
		require.True(t, lines.Scan())
		for _, s := range signals {
			require.NoError(t, cmd.Process.Signal(s))
		}
		require.True(t, lines.Scan())
		require.Contains(t, lines.Text(), signals[len(signals)-1].String(), launcher)
		require.NoError(t, cmd.Wait())
	}
}
