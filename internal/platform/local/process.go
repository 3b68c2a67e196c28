package local

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

//go:embed watchdog.sh
var watchdog string

// process is a program that runs under the watchdog.
type process struct {
	lifeline *os.File      // closing it, as this process's death does, stops the program
	done     chan struct{} // closed when the program has ended
	err      error         // why, with the tail of its log; set before done
}

// launch starts command under the watchdog, with its output in the server's log.
func (l *launcher) launch(ctx context.Context, stopSignal string, command []string) (*process, error) {
	home, err := l.folder.root.Open(l.home)
	if err != nil {
		return nil, err
	}
	defer func() { _ = home.Close() }()
	log, err := l.folder.openLog(l.home + ".log")
	if err != nil {
		return nil, err
	}
	watched, lifeline, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, log.file.Close())
	}
	defer func() { _ = watched.Close() }()

	args := append([]string{"-c", watchdog, "pastime-watchdog", stopSignal}, command...)
	cmd := l.command(context.WithoutCancel(ctx), "/bin/sh", args...)
	cmd.Stdout, cmd.Stderr = log.file, log.file
	cmd.ExtraFiles = []*os.File{home, l.lock, watched} // descriptors 3, 4 and 5
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, log.file.Close(), lifeline.Close())
	}

	p := &process{lifeline: lifeline, done: make(chan struct{})}
	go func() {
		defer close(p.done)
		if err := cmd.Wait(); err != nil {
			// If it was the watchdog that died, its program must not run on
			// beside a replacement.
			_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
			p.err = fmt.Errorf("%w; %s", err, log.tail())
		}
		_ = log.file.Close()
	}()
	return p, nil
}

// stop asks the program to end, unless it has, and waits for that.
func (p *process) stop() error {
	_ = p.lifeline.Close()
	<-p.done
	return p.err
}

// command runs a program as the servers' user. It sees none of the site's
// secrets or PG* settings, and in its own session no Ctrl-C.
func (l *launcher) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...) //nolint:gosec // Running the installed servers is the point.
	cmd.Dir = "/"                                     // PostgreSQL must be able to enter it
	cmd.Env = []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH"), "LC_ALL=C", "TZ=UTC"}
	if libraries := os.Getenv("LD_LIBRARY_PATH"); libraries != "" {
		cmd.Env = append(cmd.Env, "LD_LIBRARY_PATH="+libraries)
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Credential: l.user}
	return cmd
}
