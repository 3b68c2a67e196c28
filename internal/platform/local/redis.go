package local

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"strings"
)

const (
	redisHome    = "redis"
	redisSocket  = "redis.sock"
	redisVersion = redisHome + "/version"
	redisUser    = "pastime"
)

// redisURLs returns the site's URL and the default user's. The socket's
// permissions decide who connects; the password is there because go-redis
// sends no user name without one.
func redisURLs(dir string) (site, admin string) {
	socket := redisSocketPath(dir)
	return "unix://" + redisUser + ":unused@" + socket, "unix://" + socket
}

func redisSocketPath(dir string) string { return dir + "/" + redisHome + "/" + redisSocket }

func redisServer(dir string) server {
	return server{
		name:       "Redis",
		home:       redisHome,
		stopSignal: "TERM",
		packages:   redisPackages,
		oldest:     oldestRedis,
		prepare:    prepareRedis,
		start:      startRedis,
		ping:       func(ctx context.Context) error { return pingRedis(ctx, redisSocketPath(dir)) },
	}
}

func prepareRedis(ctx context.Context, l *launcher) ([]string, error) {
	recorded, err := l.folder.root.ReadFile(redisVersion)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	installed, err := l.findPrograms(ctx, "redis-server", "valkey-server")
	if err != nil {
		return nil, err
	}
	redis, err := chooseRedis(installed, string(recorded))
	if err != nil {
		return nil, err
	}
	// Recorded first, since the server may rewrite the data as soon as it runs.
	if version := redis.String() + "\n"; version != string(recorded) {
		if err := l.folder.writeFile(redisVersion, version); err != nil {
			return nil, err
		}
	}
	return redisCommand(redis, l.folder.homePath(redisHome), l.scratch), nil
}

func redisCommand(redis program, home string, scratch bool) []string {
	fsync := "everysec"
	if scratch {
		fsync = "no"
	}
	return []string{
		redis.path, "--dir", home,
		"--port", "0",
		"--unixsocket", redisSocket, // relative to dir, so always short
		"--unixsocketperm", "700",
		"--save", "",
		"--appendonly", "yes",
		"--appendfsync", fsync,
		"--aof-use-rdb-preamble", "yes",
		"--maxmemory-policy", "noeviction",
		"--user", redisUser, "on", "nopass", "~*", "&*", "+@all", "-keys", "-flushall", "-flushdb",
	}
}

// pingRedis speaks the protocol itself, because go-redis prints every failed dial.
func pingRedis(ctx context.Context, socket string) error {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", socket)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()

	if _, err := io.WriteString(conn, "PING\r\n"); err != nil {
		return err
	}
	reply, err := bufio.NewReader(conn).ReadString('\n')
	if err == nil && reply != "+PONG\r\n" {
		return fmt.Errorf("PING got %q", strings.TrimSpace(reply))
	}
	return err
}
