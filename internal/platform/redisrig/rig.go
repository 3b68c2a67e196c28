// Package redisrig runs real Redis servers on loopback for tests and fault drills: alone, under Sentinel or as a Cluster.
package redisrig

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"pastime/internal/platform/local"
)

// The site's user has the rights that docs/operator/operations.md gives it.
const (
	credentials = "pastime:rigged"
	siteUser    = "user pastime on >rigged ~* &* +@all -keys -flushall -flushdb"
)

const timeout = time.Minute

// Rig is some servers and their folder. It is not for concurrent use.
type Rig struct {
	dir     string
	servers []*Server
}

// Server is one Redis process.
type Server struct {
	*Process
	Addr  string
	URL   string        // as the site's user
	Admin *redis.Client // may do anything

	dir     string
	command []string
}

// New returns a rig that keeps its files under dir.
func New(dir string) *Rig { return &Rig{dir: dir} }

// Close kills the servers.
func (r *Rig) Close() {
	for _, s := range r.servers {
		s.Kill()
		_ = s.Admin.Close()
	}
}

// Single starts a server that saves only when told to. The settings are lines of redis.conf.
func (r *Rig) Single(ctx context.Context, settings ...string) (*Server, error) {
	return r.Custom(ctx, append([]string{`save ""`, "repl-diskless-sync-delay 0", siteUser}, settings...))
}

// Custom starts a server with only the given lines of redis.conf and flags, so without the site's user.
func (r *Rig) Custom(ctx context.Context, settings []string, flags ...string) (*Server, error) {
	program, err := local.RedisProgram()
	if err != nil {
		return nil, err
	}
	port, err := FreePort()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(r.dir, "redis")
	if err != nil {
		return nil, err
	}
	file := filepath.Join(dir, "redis.conf")
	settings = append([]string{"bind 127.0.0.1", "port " + port, "dir " + strconv.Quote(dir), "logfile log"}, settings...)
	if err := os.WriteFile(file, []byte(strings.Join(settings, "\n")+"\n"), 0o600); err != nil {
		return nil, err
	}
	s := &Server{Addr: "127.0.0.1:" + port, dir: dir, command: append([]string{program, file}, flags...)}
	s.URL, s.Admin = "redis://"+credentials+"@"+s.Addr, redis.NewClient(&redis.Options{Addr: s.Addr, DialerRetries: 1})
	err = s.Start(ctx)
	if s.Process != nil {
		r.servers = append(r.servers, s)
	}
	return s, err
}

// Start runs a killed server again, on whatever it last saved, and waits until it answers.
func (s *Server) Start(ctx context.Context) (err error) {
	if s.Process, err = Spawn(nil, nil, s.command...); err != nil {
		return err
	}
	if err := Await(ctx, func() error { return s.answers(ctx) }); err != nil {
		log, _ := os.ReadFile(filepath.Join(s.dir, "log")) // It may not have got that far.
		return fmt.Errorf("start Redis: %w\n%s", err, log)
	}
	return nil
}

// answers takes a demand for a password as an answer, since the settings may turn the default user off.
func (s *Server) answers(ctx context.Context) error {
	if err := s.Admin.Ping(ctx).Err(); !redis.HasErrorPrefix(err, "NOAUTH") {
		return err
	}
	return nil
}

// FreePort returns a loopback port that nothing was using a moment ago.
func FreePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), listener.Close()
}

// Await tries until there is no error, for a minute at most.
func Await(ctx context.Context, try func() error) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	for {
		err := try()
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return errors.Join(ctx.Err(), err)
		case <-time.After(25 * time.Millisecond):
		}
	}
}

// says waits until the answer to a command holds the text.
func (s *Server) says(ctx context.Context, text string, command ...any) error {
	return Await(ctx, func() error {
		answer, err := s.Admin.Do(ctx, command...).Result()
		if err == nil && !strings.Contains(fmt.Sprint(answer), text) {
			return fmt.Errorf("%v on %s lacks %q: %v", command, s.Addr, text, answer)
		}
		return err
	})
}
