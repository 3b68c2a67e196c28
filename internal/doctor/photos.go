package doctor

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"pastime/internal/photo"
	"pastime/internal/platform/blob"
)

const missingShown = 10

// storage sets the store against the rows. It writes only to a store that the site has marked,
// so that it makes no folder where a disk should be mounted.
func (s *Service) storage(ctx context.Context) []Finding {
	in, err := s.Photos.Inventory(ctx)
	if err == nil && in.Marked {
		err = within(ctx, s.tryStore)
	}
	if err != nil {
		return failure(err)
	}
	findings := []Finding{{Level: OK, Message: "doctor.storage_ok", N: in.Named}}
	if len(in.Missing) > 0 {
		findings = []Finding{{Level: Failure, Message: "doctor.storage_missing", N: len(in.Missing)}}
	}
	for _, file := range in.Missing[:min(missingShown, len(in.Missing))] {
		findings = append(findings, Finding{Level: Failure, Message: "doctor.storage_lacks", Name: file.String()})
	}
	if in.Marked {
		findings = append(findings, Finding{Level: OK, Message: "doctor.storage_writable"})
	}
	if len(in.Neighbours) > 0 {
		findings = append(findings, Finding{Level: Warning, Message: "doctor.storage_shared", Name: strings.Join(in.Neighbours, ", ")})
	}
	return findings
}

// storageOfNoSite can only see whether the store answers.
func (s *Service) storageOfNoSite(ctx context.Context) []Finding {
	if _, err := blob.Sizes(ctx, s.Files); err != nil {
		return failure(err)
	}
	return []Finding{{Level: OK, Message: "doctor.storage_answers"}}
}

func (s *Service) tryStore(ctx context.Context) error {
	key := photo.MarkOf(s.Redis.SiteID()) + "." + strings.ToLower(rand.Text()) + ".tmp" // beside the mark, in a folder that exists
	if err := s.Files.Put(ctx, key, []byte(key)); err != nil {
		return err
	}
	data, err := blob.Read(ctx, s.Files, key)
	if err == nil && string(data) != key {
		err = errors.New("a file came back changed")
	}
	return errors.Join(err, s.Files.Delete(ctx, key))
}
