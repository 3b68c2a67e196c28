package local

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
)

func TestAServerThatDiesIsRestartedWithItsData(t *testing.T) {
	t.Parallel()
	o := both(t.TempDir())
	log := recordLog(&o)
	s := open(t, Start, o)
	writeData(t, s)

	for _, pid := range serverPIDs(t, s) {
		must(t, syscall.Kill(pid, syscall.SIGKILL))
	}

	log.await(t, "private server is down", 2)
	log.await(t, "private server restarted", 2)
	wantData(t, s)
}

func TestAServerDoesNotOutliveItsWatchdog(t *testing.T) {
	t.Parallel()
	o := redisOnly(t.TempDir())
	log := recordLog(&o)
	s := open(t, Start, o)
	watchdog, err := syscall.Getpgid(serverPIDs(t, s)[0])
	must(t, err)

	must(t, syscall.Kill(watchdog, syscall.SIGKILL))

	log.await(t, "private server restarted", 1)
	must(t, s.Close())
	eventually(t, func(context.Context) error { return vacated(o.Dir) })
}

func TestRestartsBackOffAndGoOnUntilOneWorks(t *testing.T) {
	t.Parallel()
	o := redisOnly(t.TempDir())
	log := recordLog(&o)
	s := open(t, Start, o)
	pid := serverPIDs(t, s)[0]
	socket := redisSocketPath(o.Dir)
	must(t, os.Remove(socket))
	must(t, os.Mkdir(socket, 0o700))

	must(t, syscall.Kill(pid, syscall.SIGKILL))
	log.await(t, "restart_in=400ms", 1)
	must(t, os.Remove(socket))

	log.await(t, "private server restarted", 1)
	writeData(t, s)
}

func TestAFailedStartQuotesTheLogAndFreesTheFolder(t *testing.T) {
	t.Parallel()
	o := redisOnly(t.TempDir())
	writeFile(t, filepath.Join(o.Dir, "redis.log"), strings.Repeat("an earlier run\n", 10))
	must(t, os.MkdirAll(redisSocketPath(o.Dir), 0o700))

	_, err := Start(t.Context(), o)

	wantError(t, err, "start Redis", "redis.log ends:", "Address already in use")
	if strings.Contains(err.Error(), "an earlier run") {
		t.Errorf("the error quotes an earlier run: %v", err)
	}
	must(t, os.Remove(redisSocketPath(o.Dir)))
	open(t, Start, o)
}

func TestALargeLogIsSetAsideAtTheStart(t *testing.T) {
	t.Parallel()
	o := redisOnly(t.TempDir())
	writeFile(t, filepath.Join(o.Dir, "redis.log"), strings.Repeat(".", maxLogBytes+1))
	open(t, Start, o)
	wantMode(t, filepath.Join(o.Dir, "redis.log.old"), 0o600)
}

// serverPIDs asks each server for its process id.
func serverPIDs(t *testing.T, s *Servers) []int {
	t.Helper()
	info, err := redisClient(t, s.RedisURL).InfoMap(t.Context(), "server").Result()
	must(t, err)
	texts := []string{info["Server"]["process_id"]}
	if s.DatabaseURL != "" {
		texts = append(texts, query(t, s, `SELECT split_part(pg_read_file('postmaster.pid'), E'\n', 1)`))
	}
	pids := make([]int, len(texts))
	for i, text := range texts {
		pids[i], err = strconv.Atoi(text)
		must(t, err)
	}
	return pids
}

func gone(pids []int) error {
	for _, pid := range pids {
		if syscall.Kill(pid, 0) == nil {
			return fmt.Errorf("process %d is still there", pid)
		}
	}
	return nil
}

// vacated succeeds when no process holds the servers' lock.
func vacated(dir string) error {
	lock, err := os.OpenInRoot(dir, serversLock)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	return flock(lock, syscall.LOCK_EX|syscall.LOCK_NB)
}

type recordedLog struct {
	mu   sync.Mutex
	text string
}

func recordLog(o *Options) *recordedLog {
	log := new(recordedLog)
	o.Log = slog.New(slog.NewTextHandler(log, nil))
	return log
}

func (l *recordedLog) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.text += string(line)
	return len(line), nil
}

func (l *recordedLog) await(t *testing.T, message string, times int) {
	t.Helper()
	eventually(t, func(context.Context) error {
		l.mu.Lock()
		defer l.mu.Unlock()
		if strings.Count(l.text, message) < times {
			return fmt.Errorf("want %q %d times in:\n%s", message, times, l.text)
		}
		return nil
	})
}
