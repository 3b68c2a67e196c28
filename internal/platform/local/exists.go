package local

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// RequireData refuses a folder in which a server that o asks for has never run, so that a command
// which was started without the site's settings does not make an empty site.
func RequireData(o Options) error {
	for _, server := range []struct {
		wanted              bool
		name, file, setting string
	}{
		{o.Postgres, "database", postgresData + "/PG_VERSION", "DATABASE_URL"},
		{o.Redis, "Redis", redisHome, "REDIS_URL"},
	} {
		if _, err := os.Stat(filepath.Join(o.Dir, server.file)); server.wanted && errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s is not set, and %s holds no private %s: give this command the site's settings, or start the site first",
				server.setting, o.Dir, server.name)
		}
	}
	return nil
}
