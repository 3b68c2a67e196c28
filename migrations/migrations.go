// Package migrations embeds the numbered SQL files that build the schema.
// A released file is never edited: a change is a new file.
package migrations

import "embed"

// Files holds the migrations, in goose's format.
//
//go:embed *.sql
var Files embed.FS
