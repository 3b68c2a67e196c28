package local

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDataFromANewerServerIsRefusedByName(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "postgres/data/PG_VERSION"), "99\n")
	writeFile(t, filepath.Join(dir, "redis/version"), "Redis 99.2\n")

	_, err := Start(t.Context(), both(dir))
	wantError(t, err, "data is from PostgreSQL 99", "install PostgreSQL 99")
	_, err = Start(t.Context(), redisOnly(dir))
	wantError(t, err, "data is from Redis 99.2", "install Redis 99.2 or newer")
}

func TestANewerRedisRecordsItsVersion(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	record := filepath.Join(dir, "redis/version")
	writeFile(t, record, "Redis 6.0\n")

	open(t, Start, redisOnly(dir))

	text, err := os.ReadFile(filepath.Clean(record))
	must(t, err)
	if v, _ := parseVersion(string(text)); v.compare(version{"Redis", 6, 0}) <= 0 {
		t.Errorf("the record reads %q", text)
	}
}

func TestTheServerThatSuitsTheDataIsChosen(t *testing.T) {
	t.Parallel()
	const (
		postgres18 = "postgres (PostgreSQL) 18beta1;"
		postgres15 = "postgres (PostgreSQL) 15.8 (Debian 15.8-0+deb12u1);"
		valkey9    = "Valkey server v=9.0.1 sha=00000000:0;"
		valkey72   = "Server v=7.2.5 sha=00000000:0;"
		redis70    = "Redis server v=7.0.15 sha=00000000:0;"
	)
	for _, c := range []struct {
		choose                func([]program, string) (program, error)
		installed, data, want string // an empty want is a refusal
	}{
		{choosePostgres, postgres18 + postgres15, "", "PostgreSQL 18.0"},
		{choosePostgres, postgres18 + postgres15, "15", "PostgreSQL 15.8"},
		{choosePostgres, postgres18, "15", ""},
		{choosePostgres, postgres15 + "postgres (PostgreSQL) 13.23;", "13", ""},
		{chooseRedis, valkey9 + redis70, "", "Valkey 9.0"},
		{chooseRedis, valkey9 + redis70, "Redis 7.0", "Redis 7.0"},
		{chooseRedis, valkey72, "Redis 7.0", "Valkey 7.2"},
		{chooseRedis, valkey9, "Redis 7.4", ""},
		{chooseRedis, valkey72 + redis70, "Valkey 9.0", ""},
	} {
		var installed []program
		for output := range strings.SplitSeq(c.installed, ";") {
			if v, ok := parseVersion(output); ok {
				installed = append(installed, program{version: v})
			}
		}
		var got string
		if p, err := c.choose(installed, c.data); err == nil {
			got = p.String()
		}
		if got != c.want {
			t.Errorf("data %q with %s: got %q, want %q", c.data, c.installed, got, c.want)
		}
	}
}
