package local

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

const (
	postgresHome = "postgres"
	postgresData = postgresHome + "/data"
	postgresRole = "pastime"
	postgresPort = "5432" // only names the socket
)

// postgresURL spells out what PGPORT and PGSSLMODE would otherwise decide.
func postgresURL(dir string) string {
	return fmt.Sprintf("postgres://%s@/postgres?host=%s/%s&port=%s&sslmode=disable", postgresRole, dir, postgresHome, postgresPort)
}

func postgresServer(dir string) server {
	return server{
		name:       "PostgreSQL",
		home:       postgresHome,
		stopSignal: "INT",
		packages:   postgresPackages,
		oldest:     oldestPostgres,
		prepare:    preparePostgres,
		start:      startServer,
		ping: func(ctx context.Context) error {
			conn, err := pgconn.Connect(ctx, postgresURL(dir))
			if err != nil {
				return err
			}
			return conn.Close(ctx)
		},
	}
}

func preparePostgres(ctx context.Context, l *launcher) ([]string, error) {
	major, err := l.folder.root.ReadFile(postgresData + "/PG_VERSION")
	fresh := errors.Is(err, fs.ErrNotExist)
	if err != nil && !fresh {
		return nil, err
	}
	installed, err := l.findPrograms(ctx, "postgres")
	if err != nil {
		return nil, err
	}
	postgres, err := choosePostgres(installed, strings.TrimSpace(string(major)))
	if err != nil {
		return nil, err
	}
	if fresh {
		if err := initdb(ctx, l, postgres); err != nil {
			return nil, fmt.Errorf("create the database: %w", err)
		}
	}
	// After a power cut these may be torn, or name a process id that is in use
	// again, and PostgreSQL would refuse to start.
	for _, stale := range []string{postgresData + "/postmaster.pid", postgresHome + "/.s.PGSQL." + postgresPort + ".lock"} {
		if err := l.folder.root.RemoveAll(stale); err != nil {
			return nil, err
		}
	}
	return postgresCommand(postgres.path, l.folder.homePath(postgresHome), l.scratch), nil
}

func postgresCommand(program, home string, scratch bool) []string {
	command := []string{
		program, "-D", home + "/data",
		"--listen_addresses=",
		"--port=" + postgresPort,
		"--unix_socket_directories=..", // relative to the data, so always short
		"--unix_socket_permissions=0700",
		"--jit=off",
		"--log_checkpoints=off",
		"--log_error_verbosity=terse", // an error's detail quotes the row, note and all
	}
	if scratch {
		command = append(command, "--fsync=off", "--full_page_writes=off", "--wal_level=minimal", "--max_wal_senders=0", "--max_connections=300")
	}
	return command
}
