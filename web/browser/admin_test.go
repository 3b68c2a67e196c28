package browser

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/hobby"
	"pastime/internal/platform/rediskey"
)

func TestACorruptedScoreIsFlaggedAndRebuildPutsItInStep(t *testing.T) {
	t.Parallel()
	site := newSite(t)
	root, mina := site.Member("root"), site.Person("mina")
	require.NoError(t, site.Accounts.SetAdmin(t.Context(), root.ID, true))
	id := site.Record(mina, site.Hobby(mina, "Guitar", hobby.Public), site.Today(mina), "First clean F chord")
	site.React(id, root.Viewer)
	require.NoError(t, site.Jobs.RunIfDue(t.Context(), "ranking-audit")) // Else it might run later, and do the repair.
	site.Settle()

	b := openAs(t, site, root)
	key, member := site.Redis.Key(rediskey.Ranking, "30d"), fmt.Sprintf("%015d", id)
	require.NoError(t, site.Redis.Cache.ZIncrBy(t.Context(), key, 41, member).Err())
	b.visit("/admin/ranking")
	b.reads(`[data-ranking="differs"]`, "Out of step")
	b.reads(`[data-differs="true"]`, "42")

	b.click("#rebuild")
	b.sees(`[data-check="done"]`)
	b.reads(`[data-ranking="in_step"]`, "In step")
	assert.InDelta(t, 1, site.Redis.Cache.ZScore(t.Context(), key, member).Val(), 0)
}
