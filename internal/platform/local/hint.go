package local

import (
	"fmt"
	"os"
	"path/filepath"
)

// packages names a server in each package manager.
type packages struct{ apt, dnf, brew, conda string }

var (
	postgresPackages = packages{apt: "postgresql", dnf: "postgresql-server", brew: "postgresql@17", conda: "postgresql"}
	redisPackages    = packages{apt: "redis-server", dnf: "valkey", brew: "valkey", conda: "valkey-server"}
)

// installLine is the command that installs p with the first package manager
// that this user can use; has reports whether a program is on PATH.
func (p packages) installLine(has func(string) bool, root bool) string {
	sudo := "sudo "
	if root {
		sudo = ""
	}
	switch privileged := root || has("sudo"); {
	case privileged && has("apt-get"):
		return sudo + "apt-get install " + p.apt
	case privileged && has("dnf"):
		return sudo + "dnf install " + p.dnf
	case has("brew"):
		return "brew install " + p.brew
	}
	verb := "create"
	if _, err := os.Stat(filepath.Join(toolsPrefix(), "conda-meta")); err == nil {
		verb = "install" // create would empty the prefix
	}
	return fmt.Sprintf("micromamba %s -p %q -c conda-forge %s", verb, toolsPrefix(), p.conda)
}
