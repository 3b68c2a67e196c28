package doctor

import (
	"context"

	"pastime/internal/platform/openid"
	"pastime/internal/platform/text"
)

// WaysIn says where passkeys work, and tries each sign-in provider.
func (s *Service) WaysIn(ctx context.Context) []Finding {
	findings := []Finding{{Level: Warning, Message: "doctor.passkeys_off"}}
	if origin := s.Settings.PasskeyOrigin(); origin != nil {
		findings = []Finding{{Level: OK, Message: "doctor.passkeys_ok", Value: origin.String()}}
	}
	for _, p := range s.Settings.Providers {
		found := Finding{Level: OK, Message: "doctor.provider_ok", Name: p.Label, Value: p.Callback}
		if pkce, err := (openid.Client{Provider: p, Now: s.Now}).Check(ctx); err != nil {
			found.Level, found.Message, found.Value = Failure, "doctor.provider_failed", text.Excerpt(text.Printable(text.Mend(err.Error())), 300)
		} else if !pkce {
			found.Level, found.Message = Warning, "doctor.provider_no_pkce"
		}
		findings = append(findings, found)
	}
	return findings
}
