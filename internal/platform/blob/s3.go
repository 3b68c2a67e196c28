package blob

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"net/url"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/minio/minio-go/v7/pkg/s3utils"
)

// A person is waiting, so fewer than the library's ten.
const s3Attempts = 3

// S3 is a Store in a bucket. It takes every key directly under its prefix for its own.
type S3 struct {
	client *minio.Client
	bucket string
	prefix string // empty, or ending in a slash
}

// It does not quote the address, into which a secret may have been pasted.
var errS3Address = errors.New("the S3 address must look like https://host/bucket[/prefix][?region=name]")

// NewS3 returns a store in the existing bucket at https://host/bucket[/prefix][?region=name].
// It sends no request, and uses no credentials but those given.
func NewS3(address, accessKey, secretKey string) (*S3, error) {
	u, err := url.Parse(address)
	if err != nil || (u.Scheme != "https" && u.Scheme != "http") || u.Host == "" || u.User != nil {
		return nil, errS3Address
	}
	bucket, prefix, _ := strings.Cut(strings.Trim(u.Path, "/"), "/")
	if s3utils.CheckValidBucketName(bucket) != nil {
		return nil, errS3Address
	}
	if prefix != "" {
		prefix += "/"
	}
	if accessKey == "" || secretKey == "" {
		return nil, errors.New("S3 needs both an access key and a secret key")
	}
	client, err := minio.New(u.Host, &minio.Options{
		Creds:      credentials.NewStaticV4(accessKey, secretKey, ""),
		Secure:     u.Scheme == "https",
		Region:     u.Query().Get("region"),
		MaxRetries: s3Attempts,
	})
	if err != nil {
		return nil, errS3Address
	}
	return &S3{client: client, bucket: bucket, prefix: prefix}, nil
}

// Put uploads in one request, so a crash leaves no parts behind.
func (s *S3) Put(ctx context.Context, key string, data []byte) error {
	if err := checkKey(key); err != nil {
		return err
	}
	_, err := s.client.PutObject(ctx, s.bucket, s.prefix+key, bytes.NewReader(data), int64(len(data)),
		minio.PutObjectOptions{DisableMultipart: true})
	return s.explain("put", key, err)
}

// Open fetches the whole object in one request, where seeking in a stream would take several.
func (s *S3) Open(ctx context.Context, key string) (io.ReadSeekCloser, error) {
	if err := checkKey(key); err != nil {
		return nil, err
	}
	object, err := s.client.GetObject(ctx, s.bucket, s.prefix+key, minio.GetObjectOptions{})
	if err != nil {
		return nil, s.explain("open", key, err)
	}
	defer func() { _ = object.Close() }()
	data, err := io.ReadAll(object)
	if err != nil {
		return nil, s.explain("open", key, err)
	}
	return fetched{bytes.NewReader(data)}, nil
}

type fetched struct{ *bytes.Reader }

func (fetched) Close() error { return nil }

// List reads a page at a time, and passes over objects that no Put could have written.
func (s *S3) List(ctx context.Context) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		for info := range s.client.ListObjectsIter(ctx, s.bucket, minio.ListObjectsOptions{Prefix: s.prefix}) {
			if info.Err != nil {
				yield(Object{}, s.explain("list", "", info.Err))
				return
			}
			key := strings.TrimPrefix(info.Key, s.prefix)
			if validKey.MatchString(key) && !yield(Object{Key: key, Size: info.Size}, nil) {
				return
			}
		}
		if err := ctx.Err(); err != nil { // The library ends a cancelled list as if it were whole.
			yield(Object{}, err)
		}
	}
}

// explain says what was being done, and gives a missing key the error that a missing file has.
func (s *S3) explain(action, key string, err error) error {
	if err == nil {
		return nil
	}
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		err = fs.ErrNotExist
	}
	return fmt.Errorf("%s s3://%s/%s%s: %w", action, s.bucket, s.prefix, key, err)
}
