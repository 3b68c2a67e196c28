package postgres

import (
	"context"
	"fmt"
)

// MinMajor is the oldest PostgreSQL that will do: search's triggers call string_to_table, which came with 14.
const MinMajor = 14

// requireSuitable refuses a database that would take the migrations and then fail at the first sign-up.
func requireSuitable(ctx context.Context, db DB) error {
	server, err := Row[struct {
		Major              int
		Database, Encoding string
	}](ctx, db, `SELECT current_setting('server_version_num')::int / 10000, current_database(), current_setting('server_encoding')`)
	switch {
	case err != nil:
		return fmt.Errorf("connect to PostgreSQL: %w", err)
	case server.Major < MinMajor:
		return fmt.Errorf("the server is PostgreSQL %d, and Pastime needs %d or newer", server.Major, MinMajor)
	case server.Encoding != "UTF8":
		return fmt.Errorf("the database %q has the encoding %s, and Pastime needs UTF8; "+
			"make one with: CREATE DATABASE name ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0", server.Database, server.Encoding)
	}
	return nil
}
