package postgres_test

import (
	"crypto/rand"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/postgres"
	"pastime/internal/platform/testenv"
)

func TestADatabaseThatIsNotUTF8IsRefused(t *testing.T) {
	t.Parallel()
	env := testenv.New(t)
	for _, encoding := range []string{"SQL_ASCII", "LATIN1"} {
		name := "other_" + strings.ToLower(rand.Text())
		env.Exec(t, `CREATE DATABASE `+name+` ENCODING '`+encoding+`' TEMPLATE template0`)
		_, err := postgres.Open(t.Context(), env.DatabaseURL+"&dbname="+name)
		require.ErrorContains(t, err, "has the encoding "+encoding+", and Pastime needs UTF8")
	}
}

func TestAnOldPostgreSQLIsRefused(t *testing.T) {
	t.Parallel()
	env := testenv.New(t)
	// A function that hides the built-in one lets the server pose as any version.
	env.Exec(t, `CREATE FUNCTION public.current_setting(name text) RETURNS text LANGUAGE sql
		AS $$ SELECT pg_catalog.current_setting(replace(name, 'server_version_num', 'pose.version')) $$`)
	posing := env.DatabaseURL + "&search_path=public,pg_catalog&pose.version="

	_, err := postgres.Open(t.Context(), posing+"130023")
	require.EqualError(t, err, "the server is PostgreSQL 13, and Pastime needs 14 or newer")
	pool, err := postgres.Open(t.Context(), posing+"140000")
	require.NoError(t, err)
	pool.Close()
}
