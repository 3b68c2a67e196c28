package local

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// redisFile returns the one file of Redis's data whose name ends so.
func redisFile(t *testing.T, dir, suffix string) string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, aofFolder, "*"+suffix))
	must(t, err)
	if len(paths) != 1 {
		t.Fatalf("want one file like %s, got %v", suffix, paths)
	}
	return paths[0]
}

func damage(t *testing.T, path string, change func([]byte) []byte) {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	must(t, os.WriteFile(path, change(data), 0o600))
}

func appending(tail string) func([]byte) []byte {
	return func(data []byte) []byte { return append(data, tail...) }
}

var zeros = strings.Repeat("\x00", 8192)

func TestATornTailCostsOnlyWhatItHeld(t *testing.T) {
	t.Parallel()
	const overwrite = "*3\r\n$3\r\nSET\r\n$5\r\nhobby\r\n$4\r\n"
	for name, tail := range map[string]string{
		"zeros":                      zeros,
		"half a command, then zeros": overwrite[:20] + zeros,
		"a value that ends in zeros": overwrite + "yo\x00\x00\x00\x00",
		"half a transaction":         "*1\r\n$5\r\nMULTI\r\n" + overwrite + "yoga\r\n" + zeros,
		"another file's bytes":       "Dear diary,\r\n",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := redisOnly(t.TempDir())
			log := recordLog(&o)
			first := open(t, Start, o)
			writeData(t, first)
			must(t, first.Close())
			damage(t, redisFile(t, o.Dir, ".incr.aof"), appending(tail))

			wantData(t, open(t, Join, o))
			log.await(t, "cut a damaged tail", 1)
		})
	}
}

func TestATornTailIsCutBeforeARestartToo(t *testing.T) {
	t.Parallel()
	o := redisOnly(t.TempDir())
	log := recordLog(&o)
	s := open(t, Start, o)
	writeData(t, s)
	pid := serverPIDs(t, s)[0]
	damage(t, redisFile(t, o.Dir, ".incr.aof"), appending(zeros))

	must(t, syscall.Kill(pid, syscall.SIGKILL))

	log.await(t, "private server restarted", 1)
	wantData(t, s)
}

func TestSoundDataIsLeftAsItIs(t *testing.T) {
	t.Parallel()
	o := redisOnly(t.TempDir())
	log := recordLog(&o)
	first := open(t, Start, o)
	pipe := redisClient(t, first.RedisURL).TxPipeline()
	pipe.Set(t.Context(), "odd", "\r\n*1\r\n#"+zeros, 0)
	pipe.Set(t.Context(), "", "", 0)
	_, err := pipe.Exec(t.Context())
	must(t, err)
	writeData(t, first)
	must(t, first.Close())

	must(t, os.Mkdir(redisSocketPath(o.Dir), 0o700)) // A failed start that is not the data's fault.
	_, err = Start(t.Context(), o)
	wantError(t, err, "Address already in use")
	must(t, os.Remove(redisSocketPath(o.Dir)))

	second := open(t, Start, o)
	wantData(t, second)
	must(t, second.Close())
	if strings.Contains(log.text, "damaged") {
		t.Errorf("the log speaks of damage:\n%s", log.text)
	}
}

func TestDataBeyondRepairIsSetAside(t *testing.T) {
	t.Parallel()
	zeroed := func(data []byte) []byte { return make([]byte, len(data)) }
	for name, c := range map[string]struct {
		suffix string
		change func([]byte) []byte
	}{
		"an empty manifest":         {".manifest", func([]byte) []byte { return nil }},
		"a zeroed manifest":         {".manifest", zeroed},
		"a listed file is missing":  {".manifest", func(data []byte) []byte { return bytes.Replace(data, []byte("1.incr"), []byte("2.incr"), 1) }},
		"a zeroed snapshot":         {".base.rdb", zeroed},
		"half a snapshot":           {".base.rdb", func(data []byte) []byte { return data[:len(data)/2] }},
		"a snapshot that is untrue": {".base.rdb", func(data []byte) []byte { return bytes.Replace(data, []byte("ctime"), []byte("mtime"), 1) }},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := redisOnly(t.TempDir())
			log := recordLog(&o)
			must(t, open(t, Start, o).Close())
			damage(t, redisFile(t, o.Dir, c.suffix), c.change)

			s := open(t, Start, o)
			writeData(t, s)
			log.await(t, "everyone signs in again", 1)
			_, err := os.Stat(filepath.Join(o.Dir, aofFolder+".damaged"))
			must(t, err)
		})
	}
}
