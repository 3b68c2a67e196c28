package records_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"pastime/internal/notification"
	"pastime/views/ui"
	"pastime/web/webtest"
)

func TestAMentionTellsWhoeverMaySeeTheRecordOnce(t *testing.T) {
	t.Parallel()
	s := webtest.NewSketchers(t)
	haru, dotted, outsider, blocker := s.Joiner("하루"), s.Joiner("ana.k"), s.Member("leo"), s.Joiner("blocker")
	s.Block(blocker.Viewer, s.Ben.Viewer)
	record := s.Record(s.Mina.Viewer, s.Hers, s.Today(s.Mina.Viewer), "A pear")
	mentions := func(who *webtest.Client) (n int) {
		for _, kind := range s.Told(who.Viewer) {
			if kind == notification.Mention {
				n++
			}
		}
		return n
	}

	id := s.Comment(s.Ben.Viewer, record, 0, "@mina @ben @leo @blocker @하루님, write to me@ana.k or https://example.com/?by=@ana.k")
	s.Mina.Put(s.Day(s.Hers, 0), "audience", "public").Location()
	for who, want := range map[*webtest.Client]int{haru: 1, s.Mina: 0, s.Ben: 0, outsider: 0, blocker: 0, dotted: 0} {
		assert.Equal(t, want, mentions(who), who.Username)
	}

	s.Ben.Put(ui.CommentPath(id), "body", "@하루살이 @하루 and (@Ana.K...)").Location()
	assert.Equal(t, []int{1, 1}, []int{mentions(haru), mentions(dotted)})
	var leads []string
	for _, link := range s.Mina.Get(ui.RecordPath(record)).Find(".comment .prose-text a").EachIter() {
		leads = append(leads, s.Mina.Get(link.AttrOr("href", "")).Location())
	}
	assert.Equal(t, []string{ui.Query("/search", "q", "@하루살이", "scope", "people"), ui.PersonPath("하루"), "/people/ana.k"}, leads)
}
