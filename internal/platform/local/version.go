package local

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"pastime/internal/platform/postgres"
	"pastime/internal/platform/rediskey"
)

// version names a release of PostgreSQL, Redis or Valkey.
type version struct {
	product      string
	major, minor int
}

// scripts/install holds programs to the same versions.
var (
	oldestPostgres = version{"PostgreSQL", postgres.MinMajor, 0}
	oldestRedis    = version{"Redis", rediskey.MinMajor, rediskey.MinMinor}
)

var versionNumber = regexp.MustCompile(`(\d+)(?:\.(\d+))?`)

// parseVersion reads what a server prints for --version, and what String returns.
func parseVersion(text string) (version, bool) {
	match := versionNumber.FindStringSubmatch(text)
	if match == nil {
		return version{}, false
	}
	v := version{product: "Valkey"} // whose first releases print no name
	for _, product := range []string{"PostgreSQL", "Redis"} {
		if strings.Contains(text, product) {
			v.product = product
		}
	}
	v.major, _ = strconv.Atoi(match[1])
	v.minor, _ = strconv.Atoi(match[2]) // a beta has none
	return v, true
}

func (v version) String() string { return fmt.Sprintf("%s %d.%d", v.product, v.major, v.minor) }

func (v version) compare(w version) int {
	return cmp.Or(cmp.Compare(v.major, w.major), cmp.Compare(v.minor, w.minor))
}

// choosePostgres picks the newest program for new data, and otherwise one of
// the data's major version: no other can open it.
func choosePostgres(installed []program, major string) (program, error) {
	if data, ok := parseVersion(major); ok && data.compare(oldestPostgres) < 0 {
		return program{}, fmt.Errorf(
			"the data is from PostgreSQL %s, on which nobody could sign up; move the %s folder away to start afresh", major, postgresHome)
	}
	for _, p := range installed {
		if major == "" || major == strconv.Itoa(p.major) {
			return p, nil
		}
	}
	return program{}, fmt.Errorf(
		"the data is from PostgreSQL %[1]s, which %[2]s cannot open; install PostgreSQL %[1]s; docs/operator/upgrades.md says how to move to a newer one",
		major, installed[0].version)
}

// lastSharedRedis is the release that Valkey was forked from, and the last
// whose files it reads.
var lastSharedRedis = version{"Redis", 7, 2}

// chooseRedis picks a program that can read what the recorded version wrote.
// It stays with the same product if it can, since the way back may be closed.
func chooseRedis(installed []program, recorded string) (program, error) {
	data, ok := parseVersion(recorded)
	if !ok {
		return installed[0], nil
	}
	for _, p := range installed {
		if p.product == data.product && p.compare(data) >= 0 {
			return p, nil
		}
	}
	for _, p := range installed {
		if data.compare(lastSharedRedis) <= 0 && p.compare(data) >= 0 {
			return p, nil
		}
	}
	return program{}, fmt.Errorf(
		"the data is from %[1]s, which %[2]s may not read; install %[1]s or newer, or delete the %[3]s folder, which signs everyone out but loses no record",
		data, installed[0].version, redisHome)
}
