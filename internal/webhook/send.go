package webhook

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"time"

	"pastime/internal/platform/outbound"
)

// Outcome is how a try ended.
type Outcome string

// The outcomes.
const (
	Taken       Outcome = "taken"
	Rejected    Outcome = "rejected" // with a status that is no success, a redirect too
	Unreachable Outcome = "unreachable"
	Gone        Outcome = "gone"        // The receiver wants no more.
	NotAllowed  Outcome = "not_allowed" // The site may not call the address.
	Skipped     Outcome = "skipped"     // It was no longer wanted, or of use.
)

// passing reports whether another try may do better.
func (o Outcome) passing() bool { return o == Rejected || o == Unreachable }

// Failed reports whether something is wrong with the address or its receiver.
func (o Outcome) Failed() bool { return o.passing() || o == Gone || o == NotAllowed }

type reply struct {
	outcome    Outcome
	status     int
	retryAfter time.Duration
}

// send keeps nothing of an answer but its status, so that nobody reads a network's pages through the site.
func (s *Service) send(ctx context.Context, w Webhook, d Delivery) reply {
	request, err := s.request(ctx, w, d)
	if err != nil {
		return reply{outcome: Unreachable}
	}
	answer, err := s.parts.Client.Do(request)
	if errors.Is(err, outbound.ErrRefused) {
		return reply{outcome: NotAllowed}
	} else if err != nil {
		return reply{outcome: Unreachable}
	}
	defer answer.Body.Close()
	switch status := answer.StatusCode; {
	case status/100 == 2:
		return reply{outcome: Taken, status: status}
	case status == http.StatusGone:
		return reply{outcome: Gone, status: status}
	default:
		return reply{Rejected, status, outbound.RetryAfter(answer, s.now())}
	}
}

func (s *Service) request(ctx context.Context, w Webhook, d Delivery) (*http.Request, error) {
	body, header := []byte(d.Event.Data.Text), http.Header{
		"Content-Type": {"text/plain; charset=utf-8"},
		"Click":        {d.Event.Data.URL}, // what a tap opens, for ntfy
	}
	if w.Format == JSON {
		body, _ = json.Marshal(d.Event) // It has nothing that can fail.
		header = http.Header{"Content-Type": {"application/json"}}
	}
	id, timestamp := "msg_"+d.MessageID, strconv.FormatInt(s.now().Unix(), 10)
	signature := hmac.New(sha256.New, w.Key)
	signature.Write(append([]byte(id+"."+timestamp+"."), body...))
	header.Set("Webhook-Id", id)
	header.Set("Webhook-Timestamp", timestamp)
	header.Set("Webhook-Signature", "v1,"+base64.StdEncoding.EncodeToString(signature.Sum(nil)))
	header.Set("User-Agent", "Pastime")

	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.URL, bytes.NewReader(body))
	if err == nil {
		request.Header = header
	}
	return request, err
}
