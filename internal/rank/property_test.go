package rank_test

import (
	"cmp"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/testenv"
	"pastime/internal/rank"
	"pastime/internal/record"
)

func TestTheRankingEqualsARecountWhateverHappens(t *testing.T) {
	t.Parallel()
	env, admin := testenv.NewWithOwnRedis(t)
	w := &world{test: t, site: apptest.On(t, env), admin: admin}
	w.people = people(w.site, 5)
	for _, person := range w.people {
		w.hobbies = append(w.hobbies, w.site.Hobby(person, "Guitar", hobby.Public))
	}
	rapid.Check(t, func(t *rapid.T) {
		w.reset(t)
		t.Repeat(map[string]func(*rapid.T){
			"react": w.react, "withdraw": w.withdraw, "replace record": w.replaceRecord,
			"change audience": w.changeAudience, "change status": w.changeStatus,
			"jump": w.jump, "jump to the edge": w.jumpToEdge,
			"flush": w.flush, "snapshot": w.snapshot, "restore": w.restore,
			"catch up": w.catchUp,
		})
		w.catchUp(t)
		report, err := w.site.Ranking.Verify(t.Context())
		require.NoError(t, err)
		require.Equal(t, rank.Report{Ranked: len(w.recount())}, report)
	})
}

// world is a real site beside a model of it. Only some steps catch up, so changes pile up in between.
type world struct {
	test    *testing.T
	site    *apptest.Site
	admin   *redis.Client
	people  []account.Viewer
	hobbies []int64 // one for each person

	records   [4]modelRecord
	inactive  map[int]bool // by place in people
	snapshots []func()
}

type modelRecord struct {
	id        int64
	author    int
	public    bool
	reactions map[int]time.Time // by place in people
}

// recount is the ranking's definition, and shares nothing with the code under test.
func (w *world) recount() (entries []rank.Entry) {
	for _, r := range w.records {
		var score int64
		for person, at := range r.reactions {
			if !w.inactive[person] && w.site.Now().Sub(at) <= 30*24*time.Hour {
				score++
			}
		}
		if score > 0 && w.visible(r) {
			entries = append(entries, entry(r.id, score))
		}
	}
	slices.SortFunc(entries, func(a, b rank.Entry) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.RecordID, a.RecordID))
	})
	return entries
}

func (w *world) visible(r modelRecord) bool { return r.public && !w.inactive[r.author] }

func (w *world) reset(t *rapid.T) {
	require.NoError(t, postgres.Exec(t.Context(), w.site.DB, `
		DELETE FROM records; UPDATE accounts SET status = 'active';
		DELETE FROM ranking_outbox; DELETE FROM ranking_scores; UPDATE ranking_window SET edge = 'epoch'`))
	w.flush(t)
	w.site.Env.Clock.Set(testenv.Start)
	w.inactive, w.snapshots = map[int]bool{}, nil
	for place := range w.records {
		w.create(t, place)
	}
}

func (w *world) create(t *rapid.T, place int) {
	r := modelRecord{author: place % 2, public: true, reactions: map[int]time.Time{}}
	r.id = w.save(t, place, r.author, hobby.Public)
	w.records[place] = r
}

func (w *world) save(t *rapid.T, place, author int, audience hobby.Audience) int64 {
	d := day.New(2020, 1, 1+place)
	saved, err := w.site.Records.Save(t.Context(), w.people[author], w.hobbies[author], d, record.Change{Audience: &audience})
	require.NoError(t, err)
	return saved.ID
}

func (w *world) anyPerson(t *rapid.T) int {
	return rapid.IntRange(0, len(w.people)-1).Draw(t, "person")
}

func (w *world) anyRecord(t *rapid.T) (int, *modelRecord) {
	place := rapid.IntRange(0, len(w.records)-1).Draw(t, "record")
	return place, &w.records[place]
}

func (w *world) react(t *rapid.T) {
	for range 4 {
		_, r := w.anyRecord(t)
		person := w.anyPerson(t)
		allowed := w.visible(*r) && !w.inactive[person] && person != r.author
		err := w.site.Reactions.Put(t.Context(), w.people[person], r.id, nil)
		require.Equal(t, allowed, err == nil, "error: %v", err)
		if _, again := r.reactions[person]; allowed && !again {
			r.reactions[person] = w.site.Now()
		}
	}
}

func (w *world) withdraw(t *rapid.T) {
	_, r := w.anyRecord(t)
	if len(r.reactions) > 0 && w.visible(*r) {
		person := rapid.SampledFrom(slices.Sorted(maps.Keys(r.reactions))).Draw(t, "person")
		require.NoError(t, w.site.Reactions.Delete(t.Context(), w.people[person], r.id))
		delete(r.reactions, person)
	}
}

func (w *world) replaceRecord(t *rapid.T) {
	if place, r := w.anyRecord(t); !w.inactive[r.author] {
		_, err := w.site.Records.Delete(t.Context(), w.people[r.author], r.id)
		require.NoError(t, err)
		w.create(t, place)
	}
}

func (w *world) changeAudience(t *rapid.T) {
	if place, r := w.anyRecord(t); !w.inactive[r.author] {
		audience := rapid.SampledFrom([]hobby.Audience{hobby.Public, hobby.Private, hobby.Public, hobby.Friends}).Draw(t, "audience")
		w.save(t, place, r.author, audience)
		r.public = audience == hobby.Public
	}
}

func (w *world) changeStatus(t *rapid.T) {
	person := w.anyPerson(t)
	status := rapid.SampledFrom([]string{"active", "suspended", "active", "deleting"}).Draw(t, "status")
	require.NoError(t, postgres.Exec(t.Context(), w.site.DB, `
		WITH changed AS (UPDATE accounts SET status = $2 WHERE id = $1)
		UPDATE reactions SET counted = ($2 = 'active') WHERE account_id = $1`, w.people[person].ID, status))
	w.inactive[person] = status != "active"
}

func (w *world) jump(t *rapid.T) {
	const days = 24 * time.Hour
	w.site.Env.Clock.Add(rapid.SampledFrom([]time.Duration{
		-time.Second, 9 * days, time.Minute, -time.Hour, 3 * days, 20 * days, 31 * days,
	}).Draw(t, "by"))
}

// jumpToEdge goes to a reaction's last moment in the window, or its first outside.
func (w *world) jumpToEdge(t *rapid.T) {
	if _, r := w.anyRecord(t); len(r.reactions) > 0 {
		oldest := slices.MinFunc(slices.Collect(maps.Values(r.reactions)), time.Time.Compare)
		past := rapid.SampledFrom([]time.Duration{0, time.Microsecond}).Draw(t, "past")
		w.site.Env.Clock.Set(oldest.Add(rank.Window + past))
	}
}

func (w *world) flush(t *rapid.T) { require.NoError(t, w.admin.FlushAll(t.Context()).Err()) }

func (w *world) snapshot(*rapid.T) {
	w.snapshots = append(w.snapshots, w.site.Env.SnapshotRedis(w.test))
}

func (w *world) restore(t *rapid.T) {
	if len(w.snapshots) > 0 {
		w.snapshots[rapid.IntRange(0, len(w.snapshots)-1).Draw(t, "snapshot")]()
	}
}

func (w *world) catchUp(t *rapid.T) {
	require.NoError(t, w.site.Ranking.CatchUp(t.Context()))
	requireRanking(t, w.site, w.recount()...)
}
