package local

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestServersRunInALongOddRelativeFolderUnderAClosedParent(t *testing.T) {
	parent := filepath.Join(t.TempDir(), "closed")
	must(t, os.Mkdir(parent, 0o700))
	t.Chdir(parent)
	t.Setenv("PGPORT", "1")
	dir := filepath.Join(`내 취미, "it's" 100% $fun?`, strings.Repeat("long", 40))

	writeData(t, open(t, Start, both(dir)))

	wantData(t, open(t, Join, both(dir)))
	wantMode(t, parent, 0o700)
}

func TestALinkGivesAShortNameWhereThereIsNoProc(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), strings.Repeat("긴 이름", 20))
	open(t, Start, redisOnly(dir))

	name, release, err := linkName(dir)
	must(t, err)
	must(t, pingRedis(t.Context(), redisSocketPath(name)))

	must(t, release())
	if _, err := os.Stat(filepath.Dir(name)); err == nil {
		t.Error("the link's folder is left behind")
	}
	wantMode(t, dir, 0o700)
}

func wantMode(t *testing.T, path string, want os.FileMode) {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	if got := info.Mode().Perm(); got != want {
		t.Errorf("%s has mode %o, want %o", path, got, want)
	}
}
