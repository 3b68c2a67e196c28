package blob

import (
	"context"
	"errors"
	"net"
	"net/http"

	"github.com/minio/minio-go/v7"
)

// Delete removes every version of each key, since a bucket with versioning would otherwise keep an erased
// photo for ever. Where versions cannot be listed or removed, it deletes the key in the plain way.
// It sends requests for each key, as not every server deletes in bulk.
func (s *S3) Delete(ctx context.Context, keys ...string) error {
	for _, key := range keys {
		if err := checkKey(key); err != nil {
			return err
		}
		if err := unlessMissing(s.explain("delete", key, s.deleteObject(ctx, s.prefix+key))); err != nil {
			return err
		}
	}
	return nil
}

func (s *S3) deleteObject(ctx context.Context, name string) error {
	removed, err := s.deleteVersions(ctx, name)
	switch {
	case ctx.Err() != nil: // The library ends a cancelled list as if it were whole.
		return ctx.Err()
	case temporary(err): // A plain delete would hide the versions from List, and so from the next sweep.
		return err
	case err == nil && removed > 0:
		return nil
	}
	return s.client.RemoveObject(ctx, s.bucket, name, minio.RemoveObjectOptions{})
}

// deleteVersions also works without versioning, where an object is its one version.
func (s *S3) deleteVersions(ctx context.Context, name string) (removed int, err error) {
	var ids []string
	for version := range s.client.ListObjectsIter(ctx, s.bucket, minio.ListObjectsOptions{Prefix: name, WithVersions: true}) {
		if version.Err != nil {
			return 0, version.Err
		}
		if version.Key == name { // Longer keys have this prefix too.
			ids = append(ids, version.VersionID)
		}
	}
	for _, id := range ids {
		if err := s.client.RemoveObject(ctx, s.bucket, name, minio.RemoveObjectOptions{VersionID: id}); err != nil {
			return removed, err
		}
		removed++
	}
	return removed, nil
}

// temporary tells a server that is away or busy from one that refuses a request or does not understand it.
func temporary(err error) bool {
	_, away := errors.AsType[net.Error](err)
	status := minio.ToErrorResponse(err).StatusCode
	return away || status == http.StatusTooManyRequests || status >= http.StatusInternalServerError && status != http.StatusNotImplemented
}
