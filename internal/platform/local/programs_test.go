package local

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAMissingServerGetsTheLineThatInstallsIt(t *testing.T) {
	t.Parallel()
	s := newServers(both(t.TempDir()))
	s.programDirs = nil
	_, err := s.open(t.Context(), s.own)
	wantError(t, err, "PostgreSQL", "not installed; run: ", " postgresql")
}

func TestAServerThatIsTooOldMakesNoData(t *testing.T) {
	// Not parallel: a program cannot run while another test's child holds it open for writing.
	programs := publicDir(t)
	writeProgram(t, filepath.Join(programs, "postgres"), []byte("#!/bin/sh\necho 'postgres (PostgreSQL) 13.23'\n"))
	writeProgram(t, filepath.Join(programs, "redis-server"), []byte("#!/bin/sh\necho Redis server v=6.0.16\n"))
	for want, o := range map[string]Options{
		"is PostgreSQL 13.23, which is too old; install PostgreSQL 14.0 or newer": both(t.TempDir()),
		"is Redis 6.0, which is too old; install Redis 6.2 or newer":              redisOnly(t.TempDir()),
	} {
		s := newServers(o)
		s.programDirs = []string{programs}
		_, err := s.open(t.Context(), s.own)
		wantError(t, err, want)
		if made, _ := filepath.Glob(filepath.Join(o.Dir, "*", "*")); len(made) > 0 {
			t.Errorf("it made %v", made)
		}
	}
}

func TestTheInstallLineSuitsTheMachine(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", "/nowhere")
	for _, c := range []struct {
		programs string
		root     bool
		want     string
	}{
		{"apt-get", true, "apt-get install postgresql"},
		{"apt-get sudo", false, "sudo apt-get install postgresql"},
		{"dnf sudo", false, "sudo dnf install postgresql-server"},
		{"brew sudo", false, "brew install postgresql@17"},
		{"apt-get", false, `micromamba create -p "/nowhere/pastime-tools" -c conda-forge postgresql`},
	} {
		has := func(program string) bool { return slices.Contains(strings.Fields(c.programs), program) }
		if got := postgresPackages.installLine(has, c.root); got != c.want {
			t.Errorf("with %s: got %q, want %q", c.programs, got, c.want)
		}
	}
}

func TestServersAreFoundInTheMicromambaPrefixNewestFirst(t *testing.T) {
	data := publicDir(t)
	t.Setenv("XDG_DATA_HOME", data)
	path := filepath.Join(data, "pastime-tools/bin/valkey-server")
	writeProgram(t, path, []byte("#!/bin/sh\necho Valkey server v=99.1.0\n"))

	l := &launcher{programDirs: programDirs()}
	found, err := l.findPrograms(t.Context(), "redis-server", "valkey-server")
	must(t, err)

	if want := (program{path, version{"Valkey", 99, 1}}); found[0] != want {
		t.Errorf("found %v, want %v first", found, want)
	}
}
