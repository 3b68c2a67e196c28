package main

import (
	_ "embed" // for VERSION
	"runtime/debug"
	"strings"
)

// version is the release's, which scripts/dist gives the package too.
//
//go:embed VERSION
var version string

type versionCommand struct{}

func (versionCommand) Run(sh *shell) error {
	build, _ := debug.ReadBuildInfo()
	from := ""
	for _, setting := range build.Settings {
		if setting.Key == "vcs.revision" {
			from = " from commit " + setting.Value[:min(7, len(setting.Value))]
		}
	}
	sh.printf("Pastime %s, built with %s%s", strings.TrimSpace(version), build.GoVersion, from)
	return nil
}
