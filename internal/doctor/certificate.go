package doctor

import (
	"context"
	"errors"
	"io/fs"

	"pastime/internal/platform/https"
)

// certificate reads the site's own certificate from the data folder, as a home router may keep the probe from seeing it.
func (s *Service) certificate(ctx context.Context) Finding {
	name := s.Settings.Certificate.Name
	saved, err := https.Saved(ctx, s.Settings.Certificate)
	if errors.Is(err, fs.ErrNotExist) {
		return Finding{Level: Failure, Message: "doctor.certificate_none", Name: name}
	} else if err != nil {
		return failure(err)[0]
	}
	found := Finding{Level: OK, Message: "doctor.certificate_ok", Name: name, Value: saved.NotAfter.In(s.Settings.Zone).Format("2006-01-02 15:04 MST")}
	switch now := s.Now(); {
	case now.After(saved.NotAfter):
		found.Level, found.Message = Failure, "doctor.certificate_expired"
	case https.Overdue(saved, now):
		found.Level, found.Message = Warning, "doctor.certificate_overdue"
	}
	return found
}
