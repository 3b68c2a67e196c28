package doctor

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
)

// The doctor posts to the site through its public address, and the site says what arrived.
const (
	ProbePath = "/healthz"
	ProbeSize = 2 << 20 // past the 1 MB at which nginx stops by default

	// The probe claims to be from this address, which is reserved for examples. A proxy must not leave that the last word.
	madeUpSender = "192.0.2.1"
)

// Arrival is what the site saw of a probe. Anyone may send one, so it tells only of their own request.
type Arrival struct {
	SameSite    bool   `json:"same_site"` // the probe named this site's id
	Host        string `json:"host"`
	AddedSender bool   `json:"added_sender"` // a proxy has, to X-Forwarded-For
	Trusted     bool   `json:"trusted"`      // it came from one of the trusted proxies
	Downgraded  bool   `json:"downgraded"`   // to HTTP/1.0, as only a proxy would
}

// NamesSender reports whether a probe's X-Forwarded-For headers end in something that the doctor did not write.
func NamesSender(forwardedFor []string) bool {
	return len(forwardedFor) > 0 && !strings.HasSuffix(forwardedFor[len(forwardedFor)-1], madeUpSender)
}

func (s *Service) address(ctx context.Context) []Finding {
	public, _ := url.Parse(s.Settings.URL) // The settings have been checked.
	if s.Settings.Certificate != nil {
		return append(s.probe(ctx, public, false), s.certificate(ctx))
	}
	host, port, _ := net.SplitHostPort(s.Settings.Addr)
	local := public.Hostname() == "localhost" || net.ParseIP(public.Hostname()).IsLoopback()
	if public.Host == s.Settings.Addr || host == "" && public.Host == "localhost:"+port { // PASTIME_URL is unset.
		switch everywhere := host == "" || net.ParseIP(host).IsUnspecified(); {
		case everywhere || local && s.Mail.Configured():
			return []Finding{{Level: Warning, Message: "doctor.address_unset", Name: s.Settings.URL}}
		case local:
			return []Finding{{Level: OK, Message: "doctor.address_local", Name: s.Settings.URL}}
		}
	}
	findings := s.probe(ctx, public, s.Settings.Secure() || cmp.Or(public.Port(), "80") != port)
	if !s.Settings.Secure() && !local {
		findings = append(findings, Finding{Level: Warning, Message: "doctor.address_plain"})
	}
	return findings
}

// probe judges a proxy if the settings imply one, or if what arrives shows one.
func (s *Service) probe(ctx context.Context, public *url.URL, proxyImplied bool) []Finding {
	say := func(level Level, message, value string) []Finding {
		return []Finding{{Level: level, Message: message, Name: s.Settings.URL, Value: value}}
	}
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	response, err := s.sendProbe(ctx)
	switch { // The site may be stopped, or its own address out of reach from inside.
	case err != nil && s.Settings.Certificate != nil:
		return say(Warning, "doctor.address_unreached", err.Error())
	case err != nil:
		return say(Warning, "doctor.address_silent", err.Error())
	}
	defer response.Body.Close()
	var seen Arrival
	switch err := json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&seen); {
	case response.StatusCode == http.StatusRequestEntityTooLarge:
		return say(Failure, "doctor.proxy_body", "")
	case response.StatusCode >= http.StatusInternalServerError, response.StatusCode == http.StatusUnauthorized:
		return say(Warning, "doctor.address_silent", response.Status)
	case err != nil || !seen.SameSite:
		return say(Failure, "doctor.address_other", response.Status)
	}

	findings := say(OK, "doctor.address_ok", "")
	sameHost := strings.EqualFold(seen.Host, public.Host)
	if proxied := proxyImplied || seen.Downgraded || seen.AddedSender || !sameHost; !proxied {
		return findings
	}
	if !sameHost {
		findings = append(findings, say(Warning, "doctor.proxy_host", seen.Host)...)
	}
	switch {
	case !seen.AddedSender:
		return append(findings, say(Warning, "doctor.proxy_no_sender", "")...)
	case !seen.Trusted:
		return append(findings, say(Warning, "doctor.proxy_untrusted", "")...)
	}
	return append(findings, say(OK, "doctor.proxy_ok", "")...)
}

func (s *Service) sendProbe(ctx context.Context) (*http.Response, error) {
	address := s.Settings.URL + ProbePath + "?site=" + s.Redis.SiteID()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(make([]byte, ProbeSize)))
	if err != nil {
		return nil, err
	}
	request.Header.Set("X-Forwarded-For", madeUpSender)
	request.Header.Set("Expect", "100-continue")    // A proxy that refuses the size then answers, and does not just hang up.
	return http.DefaultTransport.RoundTrip(request) // It follows no redirect: one means that the address is not the site's.
}
