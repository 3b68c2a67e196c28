package redisrig

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"syscall"
)

// tethered becomes the program, and leaves a subshell that kills the group when the parent's pipe closes.
const tethered = `(read -r _ <&3; kill -KILL 0) & exec "$@" 3<&-`

// Process is a program that cannot outlive this one.
type Process struct {
	cmd    *exec.Cmd
	tether *os.File
}

// Spawn starts a program in a process group of its own. A nil env is this process's.
func Spawn(output io.Writer, env []string, command ...string) (*Process, error) {
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	cmd := exec.Command("/bin/sh", append([]string{"-c", tethered, "sh"}, command...)...)
	cmd.Stdout, cmd.Stderr, cmd.Env, cmd.ExtraFiles = output, output, env, []*os.File{theirs}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, ours.Close())
	}
	return &Process{cmd: cmd, tether: ours}, nil
}

// Pause freezes the program, with its connections open.
func (p *Process) Pause() error { return p.cmd.Process.Signal(syscall.SIGSTOP) }

// Resume undoes Pause.
func (p *Process) Resume() error { return p.cmd.Process.Signal(syscall.SIGCONT) }

// Kill is kill -9, and waits until the program has gone. Killing again does nothing.
func (p *Process) Kill() {
	_, _, _ = p.cmd.Process.Kill(), p.tether.Close(), p.cmd.Wait() // Each fails only if it has ended already.
}
