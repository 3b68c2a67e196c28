package apptest

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/stretchr/testify/require"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/blob"
	"pastime/internal/platform/day"
	"pastime/internal/platform/picture/picturetest"
	"pastime/internal/record"
)

// Photo adds a small photo to a day's record, and returns the record's id and the key of the photo's display size.
func (s *Site) Photo(owner account.Viewer, hobbyID int64, d day.Date) (recordID int64, key string) {
	s.tb.Helper()
	stored, err := s.Photos.Store(s.tb.Context(), owner, bytes.NewReader(picturetest.JPEG(s.tb, 24, 16)))
	require.NoError(s.tb, err)
	saved, err := s.Records.Save(s.tb.Context(), owner, hobbyID, d, record.Change{Photos: photo.Change{Add: []photo.Stored{stored}}})
	require.NoError(s.tb, err)
	return saved.ID, stored.Name + string(photo.Display)
}

// Pictures adds uploads to today's record of a new hobby, and returns the record's id.
func (s *Site) Pictures(owner account.Viewer, uploads ...[]byte) int64 {
	s.tb.Helper()
	var change record.Change
	for _, upload := range uploads {
		stored, err := s.Photos.Store(s.tb.Context(), owner, bytes.NewReader(upload))
		require.NoError(s.tb, err)
		change.Photos.Add = append(change.Photos.Add, stored)
	}
	saved, err := s.Records.Save(s.tb.Context(), owner, s.Hobby(owner, "Drawing", hobby.Public), s.Today(owner), change)
	require.NoError(s.tb, err)
	return saved.ID
}

// PictureFiles returns the content of each picture's file in the store, by key.
func (s *Site) PictureFiles() map[string][]byte {
	s.tb.Helper()
	files := map[string][]byte{}
	for file, err := range s.Files.List(s.tb.Context()) {
		require.NoError(s.tb, err)
		if !strings.HasPrefix(file.Key, photo.MarkOf("")) {
			files[file.Key], err = blob.Read(s.tb.Context(), s.Files, file.Key)
			require.NoError(s.tb, err)
		}
	}
	return files
}

// PhotoPath returns where the site's photo folder keeps a key.
func (s *Site) PhotoPath(key string) string {
	return filepath.Join(s.Config.DataDir, "photos", key[:2], key)
}
