package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func saved(t *testing.T, content string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "history.csv")
	require.NoError(t, os.WriteFile(file, []byte(content), 0o600))
	return file
}

func TestImportAsksForAFlagWhereAFileIsAmbiguous(t *testing.T) {
	t.Parallel()
	site, file := install(t), saved(t, "date,hobby\n03/04/2021,기타\n05/04/2021,기타\n")

	assert.Contains(t, site.run(1, "import", "--dry-run", file), "--date-order dmy")
	assert.JSONEq(t, `{"hobbies":[{"name":"기타","days":2,"first":"2021-04-03","last":"2021-04-05"}]}`,
		site.run(0, "import", "--dry-run", "--json", "--date-order", "dmy", file))
	assert.NoDirExists(t, filepath.Join(site.dir, "postgres"))

	site.run(0, "seed", "--accounts", "1")
	assert.Contains(t, site.run(0, "import", "--user", "user1", "--date-order", "dmy", file), "Records added: 2.")
	assert.Contains(t, site.run(0, "import", "--user", "user1", "--date-order", "dmy", file), "Records added: 0.")
}

func TestImportHasAFlagForAllThatThePreviewLetsPeopleSay(t *testing.T) {
	t.Parallel()
	site, file := install(t), saved(t, "Day;Chess;Swim;Floss;Sleep\n1;★;1,200;yes;7\n2;;;yes;\n")
	flags := []string{"import", "--dry-run", file}
	for _, step := range [][3]string{
		{"--first-date YYYY-MM-DD", "--first-date", "2021-05-31"}, {"--mark '★=done'", "--mark", "★=done"}, {"--decimal point", "--decimal", "point"},
	} {
		assert.Contains(t, site.run(1, flags...), step[0])
		flags = append(flags, step[1:]...)
	}
	assert.Contains(t, site.run(0, append(flags, "--json", "--column", "Sleep=hobby", "--skip", "floss", "--rename", "Swim=Chess")...),
		`{"hobbies":[{"name":"Chess","days":1,"first":"2021-05-31","last":"2021-05-31"},{"name":"Sleep","days":1,`)
	for _, flag := range []string{"--column", "--skip", "--rename", "--decimal"} {
		assert.Contains(t, site.run(1, append(flags, flag, "Nothing=hobby")...), flag)
	}

	strava := saved(t, "Activity ID,Activity Date,Activity Type\n1,\"Mar 1, 2021, 5:00:00 PM\",Run\n")
	assert.Contains(t, site.run(0, "import", "--dry-run", "--timezone", "Asia/Seoul", strava), "2021-03-02")
}
