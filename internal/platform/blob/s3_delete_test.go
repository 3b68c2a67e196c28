package blob_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/blob"
)

// SeaweedFS, behind the build tag s3, tries real versions. This stands in for the servers that answer otherwise.
func TestDeleteTakesEveryVersionThatTheServerLetsIt(t *testing.T) {
	const versions = `<ListVersionsResult>
		<DeleteMarker><Key>aa.jpg</Key><VersionId>3</VersionId></DeleteMarker>
		<Version><Key>aa.jpg</Key><VersionId>2</VersionId></Version>
		<Version><Key>aa.jpg.old</Key><VersionId>1</VersionId></Version></ListVersionsResult>`
	for name, c := range map[string]struct {
		listStatus    int
		list          string
		versionStatus int
		deleted       []string // none means that Delete fails
	}{
		"all rights":              {200, versions, 204, []string{"aa.jpg?versionId=3", "aa.jpg?versionId=2"}},
		"may not list versions":   {403, "", 0, []string{"aa.jpg"}},
		"may not delete versions": {200, versions, 403, []string{"aa.jpg"}},
		"has no versions":         {501, "", 0, []string{"aa.jpg"}},
		"ignores the question":    {200, "<ListBucketResult><Contents><Key>aa.jpg</Key></Contents></ListBucketResult>", 0, []string{"aa.jpg"}},
		"is busy":                 {503, "", 0, nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var deleted []string
			server := httptest.NewServer(http.StripPrefix("/photos/", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				switch {
				case r.Method == http.MethodGet:
					w.WriteHeader(c.listStatus)
					_, _ = fmt.Fprint(w, c.list)
				case r.URL.Query().Has("versionId") && c.versionStatus != http.StatusNoContent:
					w.WriteHeader(c.versionStatus)
				default:
					deleted = append(deleted, r.URL.String())
					w.WriteHeader(http.StatusNoContent)
				}
			})))
			s, err := blob.NewS3(server.URL+"/photos?region=moon-1", accessKey, secretKey)
			require.NoError(t, err)

			err = s.Delete(t.Context(), "aa.jpg")
			server.Close()
			assert.Equal(t, c.deleted == nil, err != nil, err)
			assert.Equal(t, c.deleted, deleted)
		})
	}
}
