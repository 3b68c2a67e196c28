package main

// operationsCommands look after an installation.
type operationsCommands struct {
	Version versionCommand `cmd:"" help:"Print the version."`
}
