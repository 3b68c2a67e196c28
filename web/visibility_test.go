package web_test

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/account"
	"pastime/internal/challenge"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/picture/picturetest"
	"pastime/internal/platform/rediskey"
	"pastime/internal/record"
	"pastime/internal/token"
	"pastime/web/request"
	"pastime/web/webtest"
)

// role is who the viewer is to the author.
type role string

const (
	author    role = "the author"
	friend    role = "a friend"
	follower  role = "a follower"
	followed  role = "someone followed"
	stranger  role = "a stranger"
	blocked   role = "someone blocked"
	blocker   role = "someone who blocks"
	signedOut role = "someone signed out"

	// The record is always shared with a club, to which all of the above are outsiders.
	member        role = "a member of the club"
	exMember      role = "someone who has left the club"
	blockedMember role = "a member who is blocked"
)

func (r role) cutOff() bool { return r == blocked || r == blocker || r == blockedMember }

func (r role) inClub() bool { return r == author || r == member || r == blockedMember }

func (r role) reads(audience hobby.Audience) bool { return r == member || r.admitted(audience) }

func (r role) admitted(audience hobby.Audience) bool {
	return r == author || !r.cutOff() && (audience == hobby.Public || audience == hobby.Friends && r == friend)
}

func (r role) served(a access, audience hobby.Audience) bool {
	return map[access]bool{
		listing: true, members: true, anyone: true, visitors: audience == hobby.Public, authorOnly: r == author,
		readers: r.reads(audience), otherReaders: r.reads(audience) && r != author,
		hobbyReaders: r.admitted(audience), clubMembers: r.inClub(), linkHolders: !r.cutOff() || r.inClub(),
		acquainted: !r.cutOff(), others: !r.cutOff() && r != author,
	}[a]
}

// endpoint is one method of a route.
type endpoint struct {
	method string
	request.Route
}

func (r endpoint) String() string { return r.method + " " + r.Path }

func (r endpoint) inAPI() bool { return strings.HasPrefix(r.Path, "/api/") }

// routesOf returns the reads first, as a write uses its scene up.
func routesOf(site *webtest.Site) (routes []endpoint) {
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete} {
		for _, route := range site.Web().Routes {
			if route.Handler(method) != nil && route.Access != request.Admins {
				routes = append(routes, endpoint{method, route})
			}
		}
	}
	return routes
}

func TestEveryRouteIsInTheVisibilityTable(t *testing.T) {
	t.Parallel()
	for _, r := range routesOf(webtest.New(t)) {
		_, listed := rules[r.String()]
		assert.True(t, listed, "say in the table whom %s serves", r)
	}
}

func TestEachViewerGetsOnlyWhatTheAudienceAllows(t *testing.T) {
	t.Parallel()
	for _, who := range []role{author, friend, follower, followed, stranger, blocked, blocker, signedOut, member, exMember, blockedMember} {
		for _, stale := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, wrong mirrors %t", who, stale), func(t *testing.T) {
				t.Parallel()
				site := webtest.New(t)
				for _, audience := range hobby.Audiences {
					tryRoutes(t, stage{site: site, who: who, audience: audience, stale: stale})
				}
			})
		}
	}
}

// usesUp matches the writes after which the scene must be set again.
var usesUp = regexp.MustCompile(`^DELETE .*/(:id|:record|members/:username)$|^(POST|PUT|DELETE) .*/(report|block|follow|follower|archive|invitation|:token)$|^DELETE /api/.*/:day$`)

func tryRoutes(t *testing.T, s stage) {
	t.Helper()
	s.set(t)
	for _, r := range routesOf(s.site) {
		row := rules[r.String()]
		if !s.tries(r, row.access) {
			continue
		}
		suffixes := []string{""}
		if asked := queries[r.Path]; asked != nil {
			suffixes = asked
		}
		for _, query := range suffixes {
			fields := slices.Clone(row.fields)
			for i := range fields {
				fields[i] = s.parameters.Replace(fields[i])
			}
			answer := s.send(t, r, s.parameters.Replace(r.Path+query), fields)
			s.check(t, r, row.access, answer, fmt.Sprint(r, query, " of a ", s.audience, " record"))
			if usesUp.MatchString(r.String()) && answer.Status < http.StatusBadRequest && s.who != signedOut {
				s.set(t)
			}
		}
	}
}

// tries leaves out the writes that another stage makes to the same effect, as many of them need their scene set again.
func (s *stage) tries(r endpoint, a access) bool {
	switch {
	case a == unrelated:
		return false
	case r.method == http.MethodGet:
		return true
	case s.stale && r.inAPI(): // The pages make the same calls.
		return false
	case a == readers, a == otherReaders:
		return true
	case a == authorOnly && s.who != author: // The audience that shows the most is the likeliest to let a write through.
		return s.audience == hobby.Public
	}
	return s.audience == hobby.Private // No audience has a say, and this one shows a leak.
}

func (s *stage) send(t *testing.T, r endpoint, path string, fields []string) *webtest.Response {
	t.Helper()
	switch {
	case !r.inAPI():
		return s.viewer.Send(r.method, path, fields...)
	case r.Upload.Files > 0:
		return s.program.Upload(path, []webtest.File{{Field: "photos", Name: "a.jpg", Data: picturetest.JPEG(t, 9, 9)}})
	}
	return s.program.JSON(r.method, path, strings.Join(fields, ""))
}

// stage is an author's hobby, record, photo and comment, all with one audience, and a viewer.
type stage struct {
	site     *webtest.Site
	who      role
	audience hobby.Audience
	stale    bool // Redis still holds the two as friends, and the record as public

	viewer, program *webtest.Client
	secret          string // the start of every text that the audience guards
	clubSecret      string // and of every text of the club's
	parameters      *strings.Replacer
}

func (s *stage) check(t *testing.T, r endpoint, a access, answer *webtest.Response, what string) {
	t.Helper()
	toSignIn := strings.HasPrefix(answer.Header.Get("Location"), "/login")
	switch {
	case s.who == signedOut && r.inAPI():
		assert.Equal(t, http.StatusUnauthorized, answer.Status, what)
	case s.who == signedOut && (r.Access == request.Members || r.method != http.MethodGet):
		assert.True(t, toSignIn, "%s gave %d", what, answer.Status)
	case s.who == signedOut && toSignIn && (a == listing || !s.who.served(a, s.audience)): // It may be theirs.
	case !s.who.served(a, s.audience):
		assert.Equal(t, http.StatusNotFound, answer.Status, what)
	case s.who == author && answer.Status == http.StatusUnprocessableEntity: // such as following oneself
	default:
		assert.True(t, answer.Status < 400 && !toSignIn, "%s gave %d", what, answer.Status)
	}
	if !s.who.inClub() && a != linkHolders {
		assert.NotContains(t, answer.Body, s.clubSecret, "%s tells of the club", what)
	}
	if s.who == blockedMember && a == clubMembers {
		assert.NotContains(t, answer.Body, s.parameters.Replace(":username"), "%s names who blocked them", what)
	}
	// A wrong mirror may leave a public record on a shared page, and nothing more.
	excused := s.stale && s.audience == hobby.Public && a == listing
	if !s.who.reads(s.audience) && !excused {
		assert.False(t, strings.Contains(answer.Body, s.secret), "%s leaks", what)
	} else if r.String() == "GET /records/:id" || r.String() == "GET /api/v1/records/:id/comments" && s.who != signedOut {
		assert.Contains(t, answer.Body, s.secret+"comment", what)
	}
}

// set begins with two friends and a public record, and then takes away what the role and the audience lack.
func (s *stage) set(t *testing.T) {
	t.Helper()
	site, word := s.site, strings.ToLower(rand.Text()[:10])
	owner := site.Person("a" + word)
	viewer := owner
	if s.who != author {
		viewer = site.Person("v" + word)
		site.Befriend(owner, viewer)
	}
	s.secret = "secret" + word
	hobbyID := site.Hobby(owner, s.secret+"hobby", hobby.Public)
	clubPlaces := s.setClub(t, owner, viewer, hobbyID, word)
	saved, err := site.Records.Save(t.Context(), owner, hobbyID, site.Today(owner), record.Change{
		Note: new(s.secret + "note"), Activity: new(s.secret + "activity"),
		Photos: photo.Change{Add: []photo.Stored{{Name: word, Digest: []byte(word), Width: 1, Height: 1}}},
	})
	require.NoError(t, err)
	recordID := saved.ID
	require.NoError(t, site.Files.Put(t.Context(), word+string(photo.Display), []byte("picture")))
	site.SetAvatar(owner, word)
	require.NoError(t, site.Bookmarks.Put(t.Context(), viewer, recordID))
	commentID := site.Comment(owner, recordID, site.Comment(viewer, recordID, 0, "First"), s.secret+"comment")

	if s.viewer, s.program = site.Visitor(), site.Visitor(); s.who != signedOut {
		s.viewer, s.program = site.As(viewer), site.Program(viewer, token.Write)
	}
	if s.stale {
		s.warm(t, viewer, owner, recordID, word)
	}
	s.narrow(t, viewer, owner)
	if !s.stale {
		site.Env.ExpireKeys(t, rediskey.Following, rediskey.Followers, rediskey.Blocks, rediskey.MirrorLog)
	}
	site.Env.Clock.Add(time.Second)

	id := func(table, column string, of int64) string {
		return fmt.Sprint(site.Env.Count(t, "SELECT id FROM "+table+" WHERE "+column+" = $1", of))
	}
	idea := site.Env.Count(t, `INSERT INTO coach_ideas VALUES (DEFAULT, $1, $2, $3, 'Easy', 5, true) RETURNING id`, hobbyID, site.Today(owner), s.secret+"idea")
	upload := site.Env.Count(t, `INSERT INTO imports (account_id, name, size, state, created_at) VALUES ($1, '', 0, 'done', now()) RETURNING id`, owner.ID)
	webhook := site.Env.Count(t, `INSERT INTO webhooks VALUES (DEFAULT, $1, 'http://127.0.0.1/', 'text', '{reminder.due}', true, '', now()) RETURNING id`, owner.ID)
	if s.who != signedOut {
		site.Env.Exec(t, `INSERT INTO calendar_feeds VALUES ($1, $2, now())`, viewer.ID, word)
	} else {
		site.Env.Exec(t, `INSERT INTO calendar_feeds VALUES ($1, $2, now())`, site.Person("c"+word).ID, word)
	}
	s.parameters = strings.NewReplacer(append(clubPlaces, ":secret", word, "/webhooks/:id", fmt.Sprint("/webhooks/", webhook),
		":record", fmt.Sprint(recordID), ":idea", fmt.Sprint(idea), "/import/:id", fmt.Sprint("/import/", upload),
		"/records/:id", fmt.Sprint("/records/", recordID), "/hobbies/:id", fmt.Sprint("/hobbies/", hobbyID),
		"/comments/:id", fmt.Sprint("/comments/", commentID), "/photos/:id", "/photos/"+id("photos", "record_id", recordID),
		":activity", id("activities", "hobby_id", hobbyID), ":own-hobby", fmt.Sprint(site.Hobby(viewer, "Chess", hobby.Private)),
		":username", owner.Username, ":name", word, ":word", word, ":period", "2026", ":days", "1", ":day", site.Today(owner).String())...)
}

// setClub links the hobby to a club that has a challenge, and returns the club's parameters.
func (s *stage) setClub(t *testing.T, owner, viewer account.Viewer, hobbyID int64, word string) []string {
	t.Helper()
	site, third, today := s.site, s.site.Person("t"+word), s.site.Today(owner)
	var members []account.Viewer
	if s.who.inClub() || s.who == exMember {
		members = append(members, viewer)
	}
	s.clubSecret = "club" + word
	id := site.Club(owner, s.clubSecret, members...)
	site.Env.Exec(t, `UPDATE clubs SET picture = $2, notice = name WHERE id = $1`, id, word)
	require.NoError(t, site.Clubs.Link(t.Context(), owner, id, hobbyID))
	challengeID, err := site.Challenges.Create(t.Context(), owner, id, challenge.Change{Name: &s.clubSecret, First: &today, Last: &today, Prompts: &s.clubSecret})
	require.NoError(t, err)
	link, err := site.Clubs.Invitation(t.Context(), owner, id)
	require.NoError(t, err)
	return []string{
		"/clubs/:id", fmt.Sprint("/clubs/", id), "/challenges/:id", fmt.Sprint("/challenges/", challengeID), "/join/:token", "/join/" + link.Token,
		"/bans/:username", "/bans/" + third.Username, ":third", third.Username, ":hobby", fmt.Sprint(hobbyID),
	}
}

// warm fills the mirrors, the ranking and the search cache while everything is still open.
func (s *stage) warm(t *testing.T, viewer, owner account.Viewer, recordID int64, word string) {
	t.Helper()
	if viewer.ID != owner.ID {
		s.site.React(recordID, viewer)
	}
	s.site.Settle()
	_, err := s.site.Relations.Standing(t.Context(), viewer, owner.ID)
	require.NoError(t, err)
	s.site.Hidden(viewer)
	s.viewer.Get("/search?q=" + word).OK()
}

// narrow writes rows directly, so Redis does not learn of it.
func (s *stage) narrow(t *testing.T, viewer, owner account.Viewer) {
	t.Helper()
	exec := func(sql string, args ...any) { s.site.Env.Exec(t, sql, args...) }
	exec(`WITH h AS (UPDATE hobbies SET audience = $2, goal_days = 1 WHERE account_id = $1) UPDATE records SET audience = $2 WHERE account_id = $1`,
		owner.ID, s.audience)
	if s.who != friend && s.who != follower {
		exec(`DELETE FROM follows WHERE follower_id = $1`, viewer.ID)
	}
	if s.who != friend && s.who != followed {
		exec(`DELETE FROM follows WHERE follower_id = $1`, owner.ID)
	}
	if s.who == exMember {
		exec(`DELETE FROM club_members WHERE account_id = $1`, viewer.ID)
	}
	if s.who == blocked || s.who == blockedMember {
		exec(`INSERT INTO blocks VALUES ($1, $2, now())`, owner.ID, viewer.ID)
	}
	if s.who == blocker {
		exec(`INSERT INTO blocks VALUES ($1, $2, now())`, viewer.ID, owner.ID)
	}
}
