package apptest

import (
	"bytes"
	"path/filepath"

	"github.com/stretchr/testify/require"

	"pastime/internal/account"
	"pastime/internal/photo"
	"pastime/internal/platform/day"
	"pastime/internal/platform/picture/picturetest"
	"pastime/internal/record"
)

// Photo adds a small photo to a day's record, and returns the record's id and the key of the photo's display size.
func (s *Site) Photo(owner account.Viewer, hobbyID int64, d day.Date) (recordID int64, key string) {
	s.tb.Helper()
	stored, err := s.Photos.Store(s.tb.Context(), owner, bytes.NewReader(picturetest.JPEG(s.tb, 24, 16)))
	require.NoError(s.tb, err)
	recordID, err = s.Records.Save(s.tb.Context(), owner, hobbyID, d, record.Change{Photos: photo.Change{Add: []photo.Stored{stored}}})
	require.NoError(s.tb, err)
	return recordID, stored.Name + string(photo.Display)
}

// PhotoPath returns where the site's photo folder keeps a key.
func (s *Site) PhotoPath(key string) string {
	return filepath.Join(s.Config.DataDir, "photos", key[:2], key)
}
