package blob_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/blob"
)

const accessKey, secretKey = "pastime", "hunter2hunter2"

func TestABadS3AddressIsRefusedWithoutBeingQuoted(t *testing.T) {
	for _, address := range []string{
		"", "s3.example/photos", "ftp://s3.example/photos", "https://s3.example", "https:///photos",
		"https://key:" + secretKey + "@s3.example/photos", "https://key:" + secretKey + "/x@s3.example/photos",
	} {
		_, err := blob.NewS3(address, accessKey, secretKey)
		require.ErrorContains(t, err, "https://host/bucket", address)
		assert.NotContains(t, err.Error(), secretKey)
	}
}

func TestS3NeedsBothKeys(t *testing.T) {
	_, err := blob.NewS3("https://s3.example/photos", accessKey, "")
	assert.ErrorContains(t, err, "secret key")
}

func TestTheAddressNamesBucketPrefixAndRegion(t *testing.T) {
	requests := make(chan *http.Request, 1)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		requests <- r
	}))
	defer server.Close()
	s, err := blob.NewS3(server.URL+"/photos/my/site/?region=moon-1", accessKey, secretKey)
	require.NoError(t, err)

	require.NoError(t, s.Put(t.Context(), key, []byte("photo")))
	request := <-requests
	assert.Equal(t, "/photos/my/site/"+key, request.URL.Path)
	assert.Regexp(t, `Credential=pastime/\d+/moon-1/s3/`, request.Header.Get("Authorization"))
}
