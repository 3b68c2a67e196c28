//go:build s3

package blob_test

import (
	"crypto/rand"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/blob"
)

func TestS3KeepsTheContract(t *testing.T) {
	server := startSeaweed(t)
	open := func(t *testing.T, path, secret string) blob.Store {
		s, err := blob.NewS3(server+path, accessKey, secret)
		require.NoError(t, err)
		return s
	}

	testContract(t, func(t *testing.T) blob.Store { return open(t, "/photos/"+rand.Text(), secretKey) })

	t.Run("a store lists nothing under another prefix", func(t *testing.T) {
		root, site := open(t, "/photos", secretKey), open(t, "/photos/site", secretKey)
		put(t, root, "site.jpg")
		put(t, site, "bb.jpg")
		put(t, open(t, "/photos/site2", secretKey), "cc.jpg")
		assert.Equal(t, []string{"site.jpg"}, list(t, root))
		assert.Equal(t, []string{"bb.jpg"}, list(t, site))
	})
	t.Run("a list goes on past its first page", func(t *testing.T) {
		s := open(t, "/photos/many", secretKey)
		for i := range 1001 {
			put(t, s, fmt.Sprintf("k%d.jpg", i))
		}
		assert.Len(t, list(t, s), 1001)
	})
	t.Run("a bucket with versioning keeps nothing of a deleted key", func(t *testing.T) {
		client := seaweedClient(t, strings.TrimPrefix(server, "http://"))
		require.NoError(t, client.MakeBucket(t.Context(), "versioned", minio.MakeBucketOptions{}))
		s := open(t, "/versioned/site", secretKey)
		put(t, s, "aa.jpg") // from before versioning
		require.NoError(t, client.EnableVersioning(t.Context(), "versioned"))
		put(t, s, "aa.jpg")
		require.NoError(t, client.RemoveObject(t.Context(), "versioned", "site/aa.jpg", minio.RemoveObjectOptions{}))
		put(t, s, "aa.jpg")
		put(t, s, "aa.jpg.other")

		require.NoError(t, s.Delete(t.Context(), "aa.jpg"))

		var left []string
		for version := range client.ListObjectsIter(t.Context(), "versioned", minio.ListObjectsOptions{WithVersions: true, Recursive: true}) {
			require.NoError(t, version.Err)
			left = append(left, version.Key)
		}
		assert.Equal(t, []string{"site/aa.jpg.other"}, left)
	})
	t.Run("a wrong secret is reported and not quoted", func(t *testing.T) {
		err := open(t, "/photos", "wrong"+secretKey).Put(t.Context(), key, []byte("photo"))
		require.ErrorContains(t, err, "signature")
		assert.NotContains(t, err.Error(), secretKey)
	})
	t.Run("a missing bucket is not a missing file", func(t *testing.T) {
		_, err := open(t, "/nowhere", secretKey).Open(t.Context(), key)
		require.ErrorContains(t, err, "bucket")
		assert.NotErrorIs(t, err, fs.ErrNotExist)
	})
}

// startSeaweed runs weed, from PATH, on loopback until the test ends. It has the bucket "photos".
func startSeaweed(t *testing.T) (url string) {
	t.Helper()
	dir := t.TempDir()
	identities := fmt.Sprintf(`{"identities": [{"name": "test", "actions": ["Admin"],
		"credentials": [{"accessKey": %q, "secretKey": %q}]}]}`, accessKey, secretKey)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "s3.json"), []byte(identities), 0o600))

	args := strings.Fields(`-logtostderr server -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false
		-master.volumeSizeLimitMB=64 -volume.max=32 -filer.localSocket=filer.sock
		-s3 -s3.config=s3.json -s3.localSocket=s3.sock -s3.port.iceberg=0`)
	flags := strings.Fields(`s3.port s3.port.grpc master.port master.port.grpc
		volume.port volume.port.grpc filer.port filer.port.grpc`)
	ports := freePorts(t, len(flags))
	for i, flag := range flags {
		args = append(args, fmt.Sprintf("-%s=%d", flag, ports[i]))
	}
	weed := exec.CommandContext(t.Context(), "weed", args...) // killed with the test's context
	weed.Dir, weed.Env = dir, []string{"HOME=" + dir, "TMPDIR=" + dir}
	weed.Stderr = t.Output()
	require.NoError(t, weed.Start())
	t.Cleanup(func() {
		_ = weed.Wait()
		for i, flag := range flags { // It puts these sockets in /tmp, whatever it is told.
			if service, ok := strings.CutSuffix(flag, ".port.grpc"); ok {
				_ = os.Remove(fmt.Sprintf("/tmp/seaweedfs-%s-grpc-%d.sock", service, ports[i]))
			}
		}
	})

	host := fmt.Sprintf("127.0.0.1:%d", ports[0])
	client := seaweedClient(t, host)
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		assert.NoError(c, client.MakeBucket(t.Context(), "photos", minio.MakeBucketOptions{}))
	}, 2*time.Minute, 200*time.Millisecond)
	return "http://" + host
}

func seaweedClient(t *testing.T, host string) *minio.Client {
	t.Helper()
	client, err := minio.New(host, &minio.Options{Creds: credentials.NewStaticV4(accessKey, secretKey, "")})
	require.NoError(t, err)
	return client
}

// freePorts holds each port until it has them all, so that they differ.
func freePorts(t *testing.T, n int) (ports []int) {
	t.Helper()
	for range n {
		listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
		require.NoError(t, err)
		defer func() { assert.NoError(t, listener.Close()) }()
		ports = append(ports, listener.Addr().(*net.TCPAddr).Port)
	}
	return ports
}
