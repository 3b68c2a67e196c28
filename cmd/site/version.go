package main

import (
	"cmp"
	"runtime/debug"
)

// version is set by the linker in a packaged build.
var version string

type versionCommand struct{}

func (versionCommand) Run(sh *shell) error {
	build, _ := debug.ReadBuildInfo()
	sh.printf("Pastime %s, built with %s", cmp.Or(version, build.Main.Version), build.GoVersion)
	return nil
}
