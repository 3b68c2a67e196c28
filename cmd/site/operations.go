package main

// operationsCommands look after an installation.
type operationsCommands struct {
	Backup  backupCommand  `cmd:"" help:"Save the database and the photos to one file, while the site runs."`
	Restore restoreCommand `cmd:"" help:"Fill an empty site from a backup."`
	Doctor  doctorCommand  `cmd:"" help:"Check the set-up. Exits with 1 if a part does not work."`
	Version versionCommand `cmd:"" help:"Print the version."`
}
