package local

import (
	"context"
	"errors"
	"path/filepath"
)

// initdb builds the cluster under another name, so that an interrupted run
// leaves nothing that looks like data.
func initdb(ctx context.Context, l *launcher, postgres program) error {
	if err := l.folder.root.RemoveAll(postgresData + ".new"); err != nil {
		return err
	}
	resolved, err := filepath.EvalSymlinks(postgres.path)
	if err != nil {
		return err
	}
	command := []string{
		filepath.Join(filepath.Dir(resolved), "initdb"),
		"--pgdata=" + l.folder.homePath(postgresHome) + "/data.new",
		"--username=" + postgresRole,
		"--encoding=UTF8", "--locale=C",
		"--auth-local=trust", "--auth-host=reject", // the socket's permissions decide
	}
	if l.scratch {
		command = append(command, "--no-sync")
	}
	p, err := l.launch(ctx, "TERM", command)
	if err != nil {
		return err
	}
	select {
	case <-p.done:
	case <-ctx.Done():
	}
	if err := errors.Join(ctx.Err(), p.stop()); err != nil {
		return err
	}
	return l.folder.rename(postgresData+".new", postgresData)
}
