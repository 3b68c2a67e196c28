package apptest

import (
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"pastime/internal/account"
	"pastime/internal/archive"
	"pastime/internal/archive/history"
	"pastime/internal/comment"
	"pastime/internal/frame"
	"pastime/internal/notification"
	"pastime/internal/platform/mirror"
	"pastime/internal/relation"
)

// Follow makes one person follow another.
func (s *Site) Follow(follower, followee account.Viewer) {
	s.tb.Helper()
	require.NoError(s.tb, s.Relations.Follow(s.tb.Context(), follower, followee.Username))
}

// Befriend makes two people follow each other.
func (s *Site) Befriend(a, b account.Viewer) {
	s.tb.Helper()
	s.Follow(a, b)
	s.Follow(b, a)
}

// Block makes one person block another.
func (s *Site) Block(blocker, blocked account.Viewer) {
	s.tb.Helper()
	require.NoError(s.tb, s.Relations.Block(s.tb.Context(), blocker, blocked.Username))
}

// Comment comments on a record, or replies to a comment unless parent is 0.
func (s *Site) Comment(writer account.Viewer, recordID, parent int64, body string) int64 {
	s.tb.Helper()
	parentID := &parent
	if parent == 0 {
		parentID = nil
	}
	id, err := s.Comments.Add(s.tb.Context(), writer, recordID, comment.Draft{Parent: parentID, Body: body})
	require.NoError(s.tb, err)
	return id
}

// Frame returns what stands around a person's pages.
func (s *Site) Frame(person account.Viewer) frame.Frame {
	s.tb.Helper()
	f, err := s.Frames.Of(s.tb.Context(), person.ID)
	require.NoError(s.tb, err)
	return f
}

// Hidden returns what is taken out of the shared pages for a person.
func (s *Site) Hidden(person account.Viewer) relation.Hidden {
	s.tb.Helper()
	hidden, err := s.Relations.QueueHidden(s.tb.Context(), new(mirror.Pipeline), person)()
	require.NoError(s.tb, err)
	return hidden
}

// Told returns the kinds of the entries on the first page of an inbox, newest first.
func (s *Site) Told(person account.Viewer) (kinds []notification.Kind) {
	s.tb.Helper()
	page, err := s.Notifications.List(s.tb.Context(), person, 0)
	require.NoError(s.tb, err)
	for _, entry := range page.Entries {
		kinds = append(kinds, entry.Kind)
	}
	return kinds
}

// Crowd makes n accounts that follow someone, and leaves Redis as it was.
func (s *Site) Crowd(followee account.Viewer, n int) {
	s.tb.Helper()
	s.Env.Exec(s.tb, `
		WITH fans AS (
			INSERT INTO accounts (username, username_key, name, password_hash, timezone, language, created_at)
			SELECT name, name, name, '', 'UTC', 'en', $3 FROM generate_series(1, $2::int) n, concat('fan', $1::bigint, '-', n) name
			RETURNING id)
		INSERT INTO follows SELECT id, $1, $3 FROM fans`, followee.ID, n, s.Now())
}

// AwaitJobs returns once the jobs of a kind are done. Something must be running them.
func (s *Site) AwaitJobs(kind string) {
	s.tb.Helper()
	require.Eventually(s.tb, func() bool {
		return s.Env.Count(s.tb, `SELECT count(*) FROM river_job WHERE kind = $1 AND state <> 'completed'`, kind) == 0
	}, time.Minute, 10*time.Millisecond)
}

// Import brings a file into someone's account, and returns the import's id.
func (s *Site) Import(person account.Viewer, name, content string) int64 {
	s.tb.Helper()
	source, err := s.Archive.Read(person, archive.File{Name: name, Data: strings.NewReader(content), Size: int64(len(content))}, history.Answers{})
	require.NoError(s.tb, err)
	_, err = s.Archive.Import(s.tb.Context(), person, source, func(archive.Progress) {})
	require.NoError(s.tb, err)
	imports, err := s.Archive.Undoable(s.tb.Context(), person)
	require.NoError(s.tb, err)
	return imports[0].ID
}
