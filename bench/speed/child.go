package main

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"

	"pastime/internal/platform/redisrig"
)

// child is an HTTP server in a process that cannot outlive this one.
type child struct {
	*redisrig.Process
	addr, pid string
}

// spawn starts a server on a free port and waits until it is ready.
func (s *stage) spawn(ctx context.Context, name string, describe func(addr string) (env, command []string)) (*child, error) {
	port, err := redisrig.FreePort()
	if err != nil {
		return nil, err
	}
	c := &child{addr: "127.0.0.1:" + port}
	env, command := describe(c.addr)
	output, err := os.Create(filepath.Join(s.dir, name+".log"))
	if err != nil {
		return nil, err
	}
	defer output.Close()
	// The shell becomes the program, so the log's first line is the program's id.
	script := `echo $$; exec "$@"`
	if s.heavy {
		script = fmt.Sprintf("ulimit -d %d || exit; %s", s.memoryCap*1_000_000/1024, script)
	}
	if c.Process, err = redisrig.Spawn(output, env, append([]string{"/bin/sh", "-c", script, "sh"}, command...)...); err != nil {
		return nil, err
	}
	err = redisrig.Await(ctx, func() error {
		_, err := fetch(ctx, c.addr, call{path: "/readyz", status: http.StatusOK})
		return err
	})
	written, _ := os.ReadFile(output.Name()) // Without it, the readings of the process fail.
	pid, rest, _ := bytes.Cut(written, []byte("\n"))
	if c.pid = string(pid); err != nil {
		c.Kill()
		return nil, fmt.Errorf("start the %s: %w\n%s", name, err, rest)
	}
	return c, nil
}
