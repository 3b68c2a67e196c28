package clubs_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/feed"
	"pastime/internal/hobby"
	"pastime/internal/notification"
	"pastime/internal/platform/day"
	"pastime/internal/platform/ngram"
	"pastime/views/ui"
	"pastime/web/webtest"
)

func TestLinkingAHobbySharesNothingOldAndNoCountRevealsIt(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	today, diary := s.Today(s.Ben.Viewer), s.Hobby(s.Ben.Viewer, "Diary", hobby.Private)
	s.RecordEach(s.Ben, diary, day.Range{First: today - 5*365, Last: today - 1})
	s.Ben.Get(s.Path + "/hobbies").Form("[name=hobby]").Send().Location()
	s.Ben.Put(s.Day(diary, 1), "note", "Edited, and still old").Location()
	s.Challenge(30, 30)

	fresh := s.Ben.Put(s.Day(diary, 0)).ID()

	assert.Equal(t, []int64{fresh}, s.Shared(s.Mina))
	assert.Equal(t, "1", s.Mina.Get(s.Path).Mark("data-together"))
	page := s.Mina.Get(ui.RecordPath(fresh))
	assert.Equal(t, "Diary, day 1", strings.NewReplacer("\u2068", "", "\u2069", "").Replace(page.Text("h1")))
	assert.False(t, page.Has("[data-earlier]"))
	s.Mina.Get(ui.HobbyPath(diary)).Is(404)
}

func TestEachWayOfRecordingSharesByDefault(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	s.Ben.Put(s.Day(s.His, 3)).Location()
	s.Ben.Post(s.Day(s.His, 2)+"/additions", "once", "a", "minutes", "5").Location()
	s.Ben.Get(s.Day(s.His, 1)).Form("#note").Send().Location()
	s.Ben.Put(ui.TimerPath(s.His)).Location()
	s.Ben.Delete(ui.TimerPath(s.His), "minutes", "5").Location()
	s.Ben.Put(s.Day(s.His, 4), "audience", "friends").Location()
	s.Ben.Put(s.Day(s.His, 5), "audience", "private").Location()
	s.Ben.Put(s.Day(s.His, 6), "clubs", "").Location()

	assert.Len(t, s.Shared(s.Mina), 5)
	assert.Len(t, s.Mina.Get("/search?q=drawing").Marks("data-record"), 5)
}

func TestOnlyMeMeansOnlyMe(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	path, hobbyPath := s.Day(s.His, 0), ui.HobbyPath(s.His)
	for name, narrow := range map[string]func() *webtest.Response{
		"without clubs": func() *webtest.Response { return s.Ben.Put(path, "audience", "private") },
		"on the form":   func() *webtest.Response { return s.Ben.Get(path).Form("#note").Fill("audience", "me").Send() },
		"in bulk":       func() *webtest.Response { return s.Ben.Put(hobbyPath+"/audience", "audience", "private") },
		"on the hobby": func() *webtest.Response {
			return s.Ben.Get(hobbyPath+"/edit").Form("#name").Fill("leave_clubs", "on").Send()
		},
		"by narrowing the hobby": func() *webtest.Response {
			s.Ben.Put(hobbyPath, "audience", "friends").Location()
			return s.Ben.Put(hobbyPath, "audience", "private", "narrow_records", "on")
		},
	} {
		s.Ben.Post(s.Path+"/hobbies", "hobby", fmt.Sprint(s.His)).Location()
		record := s.Ben.Put(path, "audience", "private", "clubs", fmt.Sprint(s.ID)).Location()
		s.Ben.Get(hobbyPath+"/edit").Form("#name").Fill("minutes", "5").Send().Location()
		require.Equal(t, "Clubs only", s.Ben.Get(path).Text("#audience [selected]"), name)
		s.Mina.Get(record).OK()

		narrow().Location()

		assert.Equal(t, 404, s.Mina.Get(record).Status, name)
		assert.Equal(t, "Only me", s.Ben.Get(path).Text("#audience [selected]"), name)
		assert.Equal(t, "0", s.Mina.Get(s.Path).Mark("data-together"), name)
	}
}

func TestAStaleFormSharesNothingThatItDidNotShow(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	path, id := s.Day(s.His, 0), fmt.Sprint(s.ID)
	record := s.Ben.Put(path).Location()

	shared := s.Ben.Get(path).Form("#note")
	s.Ben.Put(path, "clubs", "").Location()
	shared.Fill("note", "From the other phone").Send().Location()
	s.Mina.Get(record).Is(404)

	alone := s.Ben.Get(path).Form("#note")
	s.Ben.Put(path, "clubs", id).Location()
	refused := alone.Fill("note", "For my eyes").Send().Is(409)
	assert.Contains(t, refused.Text("[data-theirs=clubs]"), "Sketchers")
	assert.NotContains(t, s.Mina.Get(record).Body, "For my eyes")
	refused.Form("#note").Send().Location()
	s.Mina.Get(record).Is(404)

	blank := s.Ben.Get(s.Day(s.His, 1)).Form("#note")
	s.Ben.Delete(s.Path + "/members/ben").Location()
	s.Mina.Get(blank.Fill("note", "Written after leaving").Send().Location()).Is(404)
	assert.Equal(t, "Kept", s.Ben.Put(s.Day(s.His, 2), "clubs", id, "note", "Kept").Is(422).Text("#note"))
}

func TestWhoeverLeavesSeesNothingAndShowsNothingAtOnce(t *testing.T) {
	t.Parallel()
	for _, removed := range []bool{false, true} {
		s := webtest.NewSketchers(t)
		today := s.Today(s.Mina.Viewer)
		hers, _ := s.Photo(s.Mina.Viewer, s.Hers, today)
		his, _ := s.Photo(s.Ben.Viewer, s.His, today)
		s.Comment(s.Mina.Viewer, hers, 0, "Look, @ben")
		s.Ben.Put(ui.RecordPath(hers) + "/bookmark").Location()
		require.Equal(t, 1, s.Frame(s.Ben.Viewer).Unread)
		require.Len(t, s.Mina.Get(s.Path+"/photos").Marks("data-photo"), 2)

		map[bool]*webtest.Client{false: s.Ben, true: s.Mina}[removed].Delete(s.Path + "/members/ben").Location()

		s.Ben.Get(ui.RecordPath(hers)).Is(404)
		s.Mina.Get(ui.RecordPath(his)).Is(404)
		assert.Empty(t, s.Ben.Get("/bookmarks").Marks("data-record"))
		assert.NotContains(t, s.Told(s.Ben.Viewer), notification.Mention)
		assert.Equal(t, len(s.Told(s.Ben.Viewer)), s.Frame(s.Ben.Viewer).Unread)
		page := s.Mina.Get(s.Path)
		assert.Equal(t, []string{"mina"}, page.Marks("data-row"))
		assert.Equal(t, "1", page.Mark("data-together"))
		assert.Len(t, page.Marks("data-photo"), 1)

		s.Ben.Put(s.Mina.Post(s.Path + "/invitation").Follow().Mark("data-invitation")).Location()
		s.Ben.Put(s.Day(s.His, 1)).Location()
		assert.Equal(t, []int64{hers}, s.Shared(s.Mina), "coming back shares nothing, and links nothing")
	}
}

func TestLeavingWhileSavingLeavesNoShareBehind(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	var writes sync.WaitGroup
	for ago := range day.Date(8) {
		writes.Go(func() { assert.Equal(t, 303, s.Ben.Put(s.Day(s.His, ago), "minutes", "5").Status) })
		if ago == 4 {
			writes.Go(func() { assert.Equal(t, 303, s.Mina.Delete(s.Path+"/members/ben").Status) })
		}
	}
	writes.Wait()
	assert.Zero(t, s.Env.Count(t, `SELECT count(clubs) FROM records`))
}

func TestBlockedSuspendedAndHiddenAreLeftOutOfEveryListAndTotal(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	ana, leo, admin := s.Joiner("ana"), s.Joiner("leo"), s.NewAdmin()
	today, challenge := s.Today(ana.Viewer), s.Challenge(0, 5)
	s.Photo(s.Ben.Viewer, s.His, today)
	s.Photo(ana.Viewer, s.ClubHobby(ana.Viewer, "Ink", s.ID), today)
	s.Photo(leo.Viewer, s.ClubHobby(leo.Viewer, "Ink", s.ID), today)
	hers, _ := s.Photo(s.Mina.Viewer, s.Hers, today)
	s.Ben.Post(ui.RecordPath(hers)+"/report", "reason", "spam").Location()
	sees := func(viewer *webtest.Client, people []string, days int) {
		t.Helper()
		page := viewer.Get(s.Path)
		assert.ElementsMatch(t, people, page.Marks("data-row"))
		assert.ElementsMatch(t, people, viewer.Get(s.Path+"/members").Marks("data-person"))
		assert.Equal(t, fmt.Sprint(len(people)), page.Mark("data-members"))
		assert.Equal(t, fmt.Sprint(days, "/", len(people)), page.Mark("data-joined-in"))
		assert.Equal(t, fmt.Sprint(days), page.Mark("data-together"))
		assert.Equal(t, fmt.Sprint(days), viewer.Get(challenge).Mark("data-together"))
		assert.Len(t, page.Marks("data-day"), days)
		assert.Len(t, page.Marks("data-photo"), days)
		assert.Len(t, s.Shared(viewer), days)
	}
	sees(ana, []string{"mina", "ben", "ana", "leo"}, 4)
	s.Block(s.Ben.Viewer, ana.Viewer)
	sees(ana, []string{"mina", "ana", "leo"}, 3)
	admin.Get("/admin/reports").Form("[value=hidden]").Send().Location()
	sees(s.Ben, []string{"mina", "ben", "leo"}, 2)
	require.NoError(t, s.Admin.SetSuspended(t.Context(), admin.Viewer, leo.ID, true))
	sees(ana, []string{"mina", "ana"}, 1)
}

func TestARecordThatWasTakenOutStaysOut(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	path := s.Day(s.His, 0)
	record := s.Ben.Put(path, "note", "An advert").Location()
	form := s.Mina.Get(record).Form("[data-shared-with] button")
	for range 2 {
		form.Send().Location()
	}
	assert.Contains(t, s.Ben.Get("/notifications").Text("main"), "took your record out")
	assert.Contains(t, s.Ben.Get(record).OK().Body, "An advert")

	s.Ben.Put(path, "clubs", fmt.Sprint(s.ID)).Is(422)
	s.Ben.Delete(record).Location()
	s.Ben.Put(path).Location()
	assert.Empty(t, s.Shared(s.Mina))
}

func TestTheFeedTheWallAndTheGridReachEverything(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	today := s.Today(s.Ben.Viewer)
	s.RecordEach(s.Ben, s.His, day.Range{First: today - 799, Last: today})
	s.Env.Exec(t, `UPDATE records SET clubs = ARRAY[$1::bigint]`, s.ID)
	s.Env.Exec(t, `
		INSERT INTO photos (record_id, name, digest, width, height, alt)
		SELECT id, id, '', 1, 1, '' FROM records WHERE $1::date - day NOT BETWEEN 30 AND 790`, today)

	assert.Len(t, s.Mina.Get(s.Path+"/photos").AllIDs("data-photo"), 39)
	second := s.Mina.Get(s.Mina.Get(s.Path+"/feed").Attr("a[rel=next]", "href")).IDs("data-record")
	assert.Equal(t, s.Mina.Get(s.Path+"/feed?day="+(today-feed.PageSize).String()).IDs("data-record"), second[:1])
	s.Env.Exec(t, `INSERT INTO record_words SELECT id, 'pear', $1 FROM records WHERE id % 100 = 0`, ngram.Index("pear"))
	s.Mina.Get("/search?q=pear").OK()
	s.Env.Exec(t, `DELETE FROM search_changes`)
	assert.Len(t, s.Mina.Get("/search?q=pear").Marks("data-record"), 8, "search reaches past the club's newest records")
	page := s.Mina.Get(s.Path)
	assert.Equal(t, "800", page.Mark("data-together"))
	assert.Equal(t, (today - 13).String(), s.Mina.Get(page.Attr("[data-earlier]", "href")).Marks("data-day")[0])
}

func TestClubNewsIsGroupedAndCanBeMuted(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	ana, muted := s.Joiner("ana"), s.Joiner("muted")
	muted.Put(s.Path + "/mute").Location()
	hers := s.Mina.Put(s.Day(s.Hers, 0), "note", "A pear").Location()
	s.Ben.Put(s.Day(s.His, 0)).Location()
	s.Ben.Put(s.Day(s.His, 1)).Location()
	s.Mina.Put(s.Path, "notice", "Sunday at ten").Location()
	s.Challenge(0, 5, "prompts", "Today\nTomorrow")
	require.NoError(t, s.Clubs.CatchUpAll(t.Context()))
	s.RunInBackground()
	s.AwaitJobs("club-news")

	assert.Equal(t, 3, s.Frame(ana.Viewer).Unread)
	assert.Empty(t, s.Told(muted.Viewer))
	s.Mina.Put(s.Day(s.Hers, 0), "audience", "public", "clubs", "").Location()
	inbox := ana.Get("/notifications")
	assert.Contains(t, inbox.Text("main"), "ben recorded in")
	assert.False(t, inbox.Has(`[href="`+hers+`"]`))
	assert.Contains(t, inbox.Text("main"), "Sunday at ten")
}

func TestSavingARecordTakesNoMoreStatementsInALargeClubThanInNone(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	save := func(who *webtest.Client, hobbyID int64) int {
		who.Get("/").OK()
		return len(s.Env.Watch(func() { who.Put(s.Day(hobbyID, 0)).Location() }).Queries)
	}
	alone := save(s.Mina, s.Hobby(s.Mina.Viewer, "Chess", hobby.Private))
	save(s.Mina, s.Hers)
	s.Crowd(s.Mina.Viewer, 1000)
	s.Env.Exec(t, `INSERT INTO club_members (club_id, account_id, joined_at) SELECT $1, follower_id, $2 FROM follows`, s.ID, s.Now())
	before := s.Env.Count(t, `SELECT count(*) FROM notifications`)

	assert.Equal(t, alone, save(s.Ben, s.His))
	assert.Equal(t, before, s.Env.Count(t, `SELECT count(*) FROM notifications`), "a job tells the members")

	for _, name := range []string{"Ink", "Chalk"} {
		s.Mina.Put(s.Day(s.ClubHobby(s.Mina.Viewer, name, s.ID), 0)).Location()
	}
	ana := s.Joiner("ana")
	ana.Put(s.Day(s.ClubHobby(ana.Viewer, "Ink", s.ID), 0)).Location()
	require.NoError(t, s.Clubs.CatchUpAll(t.Context()))
	s.RunInBackground()
	s.AwaitJobs("club-news")
	assert.Equal(t, 2, s.Env.Count(t, `SELECT count(DISTINCT actor_id) FROM notifications WHERE reason = 'record'`), "only of the day's first three records")
}

func TestNewsGoesOutWithoutAnyoneOpeningTheClub(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	s.RunInBackground()
	s.Mina.Put(s.Day(s.Hers, 0)).Location()
	require.Eventually(t, func() bool { return len(s.Told(s.Ben.Viewer)) == 1 }, webtest.Timeout, webtest.Tick)
}

func TestPastRecordsForClubsOnlyAreAGroupOfTheirOwn(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	forClub, forNobody := s.Ben.Put(s.Day(s.His, 0)).Location(), s.Ben.Put(s.Day(s.His, 1), "audience", "private").Location()
	path, stranger := ui.HobbyPath(s.His)+"/audience", s.Member("xena")

	s.Ben.Put(path, "from", "private", "audience", "private").Location()
	s.Ben.Put(path, "from", "private", "audience", "public", "widens", "1").Location()
	stranger.Get(forNobody).OK()
	stranger.Get(forClub).Is(404)
	s.Mina.Get(forClub).OK()

	s.Ben.Get(path).Form("#from").Fill("from", "club", "audience", "private").Send().Location()
	s.Mina.Get(forClub).Is(404)
	stranger.Get(forNobody).OK()
}

func TestPeopleAreToldWhereTheirWordsWillGo(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	assert.True(t, s.Ben.Get("/").Has("[data-in-club]"), "beside the button that records in one tap")

	record := s.Ben.Put(s.Day(s.His, 0), "audience", "private", "note", "For me").Location()
	fromPrompt := ui.ShareDayPath(s.His, s.Today(s.Ben.Viewer), s.ID)
	assert.True(t, s.Ben.Get(fromPrompt).Has("[data-will-share]"))
	s.Ben.Get(fromPrompt).Form("#note").Send().Location()
	assert.False(t, s.Ben.Get(fromPrompt).Has("[data-will-share]"))
	assert.False(t, s.Mina.Get(record).OK().Has("[data-other-clubs]"))

	s.Ben.Put(s.Day(s.His, 0), "clubs", ui.Number(s.ID), "clubs", ui.Number(s.Club(s.Ben.Viewer, "Night owls"))).Location()
	page := s.Mina.Get(record)
	assert.True(t, page.Has("[data-other-clubs]"))
	assert.NotContains(t, page.Text("main"), "Night owls")
}

func TestARecordThatMissesItsClubSaysSo(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	unticked := s.Ben.Get(s.Day(s.His, 1)).Form("#note").Fill("clubs", "").Send().Location()
	assert.Contains(t, s.Ben.Get(unticked).Text("body"), "No club was ticked")
	assert.NotContains(t, s.Ben.Get(s.Ben.Get(s.Day(s.His, 2)).Form("#note").Send().Location()).Text("body"), "ticked")

	form := s.Ben.Get(s.Day(s.His, 0)).Form("#note")
	s.Mina.Delete(s.Path).Location()
	assert.Contains(t, s.Ben.Get(form.Send().Location()).Text("body"), "didn’t get it")
	assert.Contains(t, s.Ben.Get("/notifications").Text("main"), "deleted one of your clubs")
	assert.NotContains(t, s.Mina.Get("/notifications").Text("main"), "deleted one of your clubs")
}
