package backup_test

import (
	"bufio"
	"encoding/gob"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"pastime/web/webtest"
)

var releasedBinary = flag.String("release", "", "make the files in "+releaseDir+" again with this `binary` of that release")

// makeRelease has the released binary seed a site and play the scripts, and stores what it left.
func makeRelease(t *testing.T, binary string) {
	t.Helper()
	dir, site := t.TempDir(), webtest.New(t) // This site only lends its browsers.
	command := func(args ...string) *exec.Cmd {
		return exec.Command(binary, append(args, "--data-dir", dir, "--addr", "127.0.0.1:0")...)
	}
	run := func(args ...string) string {
		output, err := command(args...).CombinedOutput()
		require.NoError(t, err, string(output))
		return string(output)
	}
	run("seed", "--accounts", "3", "--password", webtest.Password)
	site.URL = listenAt(t, command("serve"))

	p := newPlayer(t, site, time.Now(), map[string]string{})
	require.NotRegexp(t, `\t[45]\d\d`, p.play(stored(t, "fill.txt")))
	run("jobs", "run", "views")
	run("ranking", "rebuild")
	reads, writes := visit(t)
	p.play(reads) // This fills the caches, and marks the inbox as read.
	reads = p.play(reads)
	run("backup", filepath.Join(releaseDir, "backup.zip"))
	store(t, "archive.zip", p.browser("mina").Get("/settings/export").OK().Body)
	store(t, "help.txt", run("--help")+run("seed", "--help")+run("import", "--help"))

	left := running{Now: time.Now(), Places: p.places, Cookies: map[string][2]string{}, Keys: redisKeys(t, dir)}
	for who, browser := range p.browsers {
		left.Cookies[who] = [2]string{browser.Cookie("pastime_session"), browser.Cookie("pastime_refresh")}
	}
	var encoded strings.Builder
	require.NoError(t, gob.NewEncoder(&encoded).Encode(left))
	store(t, "running.gob", encoded.String())
	store(t, "visit.txt", reads+p.play(writes))
}

func store(t *testing.T, name, content string) {
	t.Helper()
	require.NoError(t, os.WriteFile(filepath.Join(releaseDir, name), []byte(content), 0o600))
}

// listenAt starts a site that runs until the test ends, and returns its address.
func listenAt(t *testing.T, serve *exec.Cmd) string {
	t.Helper()
	logs, err := serve.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, serve.Start())
	t.Cleanup(func() { _, _ = serve.Process.Signal(syscall.SIGTERM), serve.Wait() })
	listening := regexp.MustCompile(`listening=(\S+)`)
	for lines := bufio.NewScanner(logs); lines.Scan(); {
		if match := listening.FindStringSubmatch(lines.Text()); match != nil {
			return "http://" + match[1]
		}
	}
	t.Fatal("the site did not start")
	return ""
}

// redisKeys reads every key of the private Redis. DUMP would not do, as an older Redis cannot load it.
func redisKeys(t *testing.T, dir string) (keys []redisKey) {
	t.Helper()
	ctx, client := t.Context(), redis.NewClient(&redis.Options{Network: "unix", Addr: filepath.Join(dir, "redis", "redis.sock")})
	defer client.Close()
	for scan := client.Scan(ctx, 0, "*", 1000).Iterator(); scan.Next(ctx); {
		name := scan.Val()
		key := redisKey{Lifetime: client.PTTL(ctx, name).Val()}
		_, key.Name, _ = strings.Cut(name, ":")
		switch kind := client.Type(ctx, name).Val(); kind {
		case "string":
			key.Write, key.Values = "SET", []any{client.Get(ctx, name).Val()}
		case "hash":
			key.Write = "HSET"
			for field, value := range client.HGetAll(ctx, name).Val() {
				key.Values = append(key.Values, field, value)
			}
		default:
			require.Equal(t, "zset", kind)
			key.Write = "ZADD"
			for _, member := range client.ZRangeWithScores(ctx, name, 0, -1).Val() {
				key.Values = append(key.Values, member.Score, member.Member)
			}
		}
		keys = append(keys, key)
	}
	require.NotEmpty(t, keys)
	return keys
}
