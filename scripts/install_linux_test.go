package scripts_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/rediskey"
)

// install runs the script with nothing on PATH but the given shell programs, so it can change nothing.
func install(t *testing.T, programs map[string]string, args ...string) (string, error) {
	t.Helper()
	dir := t.TempDir()
	for name, code := range programs {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+code+"\n"), 0o700))
	}
	cmd := exec.CommandContext(t.Context(), "./install", args...)
	cmd.Env = []string{"PATH=" + dir, "HOME=" + dir}
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func TestARedisThatTheSiteWouldRefuseDoesNotCount(t *testing.T) {
	redis := func(major, minor int) map[string]string {
		return map[string]string{"redis-server": fmt.Sprintf("echo Redis server v=%d.%d.16 sha=00000000:0", major, minor)}
	}
	output, err := install(t, redis(rediskey.MinMajor, rediskey.MinMinor-1), "redis")
	require.Error(t, err)
	assert.Contains(t, output, fmt.Sprintf("Redis %d.%d or newer", rediskey.MinMajor, rediskey.MinMinor))

	for _, programs := range []map[string]string{redis(rediskey.MinMajor, rediskey.MinMinor), redis(10, 0)} {
		output, err = install(t, programs, "redis")
		require.NoError(t, err, output)
	}
}

func TestPostgreSQLIsKeptFromAutoremove(t *testing.T) {
	for user, want := range map[string]string{"0": "marked postgresql-15\n", "1000": "sudo apt-mark manual postgresql-15\n"} {
		output, err := install(t, map[string]string{
			"id":       "echo " + user,
			"postgres": "echo 'postgres (PostgreSQL) 18beta1'",
			"apt-mark": `case $1 in showauto) echo postgresql-15 ;; manual) echo marked "$2" ;; esac`,
		}, "postgres")
		require.NoError(t, err, output)
		assert.Contains(t, output, want)
	}
}

func TestAPeerIsUnpackedAndNeverInstalled(t *testing.T) {
	programs := map[string]string{
		"apt-get":  `echo apt-get was told to "$1"; : >nginx.deb`,
		"dpkg-deb": "mkdir -p usr/sbin; : >usr/sbin/nginx; chmod +x usr/sbin/nginx",
		"ldd":      "",
	}
	for _, name := range []string{"chmod", "dirname", "grep", "mkdir", "mktemp", "mv", "rm"} {
		path, err := exec.LookPath(name)
		require.NoError(t, err)
		programs[name] = "exec " + path + ` "$@"`
	}
	output, err := install(t, programs, "nginx")
	require.NoError(t, err, output)
	assert.Contains(t, output, "apt-get was told to download")
	assert.NotContains(t, output, "told to install")

	programs["ldd"] = "echo 'libssl.so.3 => not found'"
	output, err = install(t, programs, "nginx")
	require.Error(t, err)
	assert.Contains(t, output, "nginx, on PATH")
}
