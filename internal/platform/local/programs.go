package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// program is an installed server.
type program struct {
	path string
	version
}

// programDirs lists where servers are looked for: PATH, then the places where
// packages keep them off it. scripts/install looks in the same ones.
func programDirs() []string {
	dirs := filepath.SplitList(os.Getenv("PATH"))
	patterns := []string{"/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin"}
	for _, homebrew := range []string{"/opt/homebrew", "/usr/local", "/home/linuxbrew/.linuxbrew"} {
		for _, formula := range []string{"postgresql*", "redis*", "valkey*"} {
			patterns = append(patterns, homebrew+"/opt/"+formula+"/bin")
		}
	}
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern) // fails only on a malformed pattern
		dirs = append(dirs, matches...)
	}
	return append(dirs, filepath.Join(toolsPrefix(), "bin"))
}

// RedisProgram returns the path of an installed Redis or Valkey server.
func RedisProgram() (string, error) {
	paths := executables(programDirs(), []string{"redis-server", "valkey-server"})
	if len(paths) == 0 {
		return "", errors.New("no Redis is installed; run: scripts/install redis")
	}
	return paths[0], nil
}

// toolsPrefix is where scripts/install has micromamba put programs.
func toolsPrefix() string {
	data := os.Getenv("XDG_DATA_HOME")
	if data == "" {
		data = filepath.Join(os.Getenv("HOME"), ".local", "share")
	}
	return filepath.Join(data, "pastime-tools")
}

// findPrograms returns the programs with one of the names that the servers'
// user can run and that are new enough, newest first. Finding none is an error
// that says what to install.
func (l *launcher) findPrograms(ctx context.Context, names ...string) ([]program, error) {
	var found []program
	var unusable error
	for _, path := range executables(l.programDirs, names) {
		out, err := l.command(ctx, path, "--version").Output()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if v, ok := parseVersion(string(out)); ok {
			found = append(found, program{path, v})
		} else if err != nil {
			unusable = errors.Join(unusable, fmt.Errorf("%s does not run as the servers' user: %w", path, err))
		}
	}
	if len(found) == 0 {
		line := l.packages.installLine(onPath, os.Geteuid() == 0)
		return nil, errors.Join(fmt.Errorf("it is not installed; run: %s", line), unusable)
	}
	slices.SortStableFunc(found, func(a, b program) int { return b.compare(a.version) })
	tooOld := func(p program) bool { return p.compare(l.oldest) < 0 }
	if newest := found[0]; tooOld(newest) {
		return nil, errors.Join(fmt.Errorf("%s is %s, which is too old; install %s or newer", newest.path, newest.version, l.oldest), unusable)
	}
	return slices.DeleteFunc(found, tooOld), nil
}

// executables skips relative folders, whose meaning depends on where the site was started.
func executables(dirs, names []string) []string {
	var paths []string
	for _, dir := range dirs {
		for _, name := range names {
			path := filepath.Join(dir, name)
			if filepath.IsAbs(path) && onPath(path) && !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func onPath(name string) bool {
	_, err := exec.LookPath(name)
	return err == nil
}
