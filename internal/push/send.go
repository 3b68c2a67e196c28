package push

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	webpush "github.com/SherClockHolmes/webpush-go"

	"pastime/internal/notification"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/outbound"
)

const (
	// Each push is padded to this. Firefox on Android takes less than the usual 4,096 bytes.
	recordSize = 2800
	// So many bytes of each text fit in it, however JSON spells them.
	longestText = 600
)

// sendError is a push that its service did not take.
type sendError struct {
	status     int // 0 if there was no answer
	retryAfter time.Duration
	cause      error
}

func (e *sendError) Error() string { return "push: " + e.cause.Error() }
func (e *sendError) Unwrap() error { return e.cause }

// gone reports whether the browser has given the subscription up.
func (e *sendError) gone() bool {
	return e.status == http.StatusNotFound || e.status == http.StatusGone
}

// passing reports whether another try may do better.
func (e *sendError) passing() bool {
	return e.status == 0 || e.status == http.StatusRequestTimeout || e.status == http.StatusTooManyRequests || e.status >= http.StatusInternalServerError
}

// PublicKey returns the key that a browser subscribes with.
func (s *Service) PublicKey(ctx context.Context) (_ string, err error) {
	defer fault.Wrap(&err, "read the push key")
	k, err := s.keys(ctx)
	return k.Public, err
}

// keys makes the site's keys the first time. Of two instances that do so at once, one wins.
func (s *Service) keys(ctx context.Context) (keys, error) {
	k, err := selectKeys(ctx, s.db)
	if !fault.Is(err, fault.NotFound) {
		return k, err
	}
	if k.Private, k.Public, err = webpush.GenerateVAPIDKeys(); err != nil {
		return k, err
	}
	return insertKeys(ctx, s.db, k)
}

func (s *Service) message(n Notice, tag string) Message {
	m := s.parts.Write(n)
	m.Tag, m.Language, m.Left = tag, n.To.Viewer.Language, n.To.Badge.Total-n.To.Badge.Done
	m.Title, m.Body = clip(m.Title), clip(m.Body)
	if n.Entry.Kind == notification.Reminder {
		m.Record.Hobby, m.Record.Until = clip(m.Record.Hobby), s.now().Add(n.DayLeft)
	}
	return m
}

// clip is for text that is made of characters with many parts. Ordinary text is short enough as it comes.
func clip(s string) string {
	for runes := []rune(s); ; runes = runes[:len(runes)*3/4] {
		if spelled, _ := json.Marshal(string(runes)); len(spelled) <= longestText { // A string always encodes.
			return string(runes)
		}
	}
}

// send hands a message to the push service, which keeps it for a lifetime if the device is away. It ends a subscription that is gone.
func (s *Service) send(ctx context.Context, to target, m Message, lifetime time.Duration) error {
	k, err := s.keys(ctx)
	if err != nil {
		return err
	}
	payload, err := json.Marshal(m) // Each send has its own, as the library pads it in place.
	if err != nil {
		return err
	}
	topic := sha256.Sum256([]byte(to.Auth + m.Tag)) // By it the service replaces a push that is still waiting, and learns nothing.
	reply, err := webpush.SendNotificationWithContext(ctx, payload,
		&webpush.Subscription{Endpoint: to.Endpoint, Keys: webpush.Keys{Auth: to.Auth, P256dh: to.P256dh}},
		&webpush.Options{
			HTTPClient: s.parts.Client, RecordSize: recordSize, TTL: int(lifetime.Seconds()), Urgency: urgencyOf(m),
			Topic: base64.RawURLEncoding.EncodeToString(topic[:24]), Subscriber: s.contact(), VAPIDPublicKey: k.Public, VAPIDPrivateKey: k.Private,
		})
	if err != nil {
		return &sendError{cause: err}
	}
	defer reply.Body.Close()
	if reply.StatusCode/100 == 2 {
		return nil
	}
	failure := &sendError{reply.StatusCode, outbound.RetryAfter(reply, s.now()), fmt.Errorf("%s answered %d", reply.Request.URL.Host, reply.StatusCode)}
	if failure.gone() {
		return errors.Join(failure, fault.UnlessGone(deleteSubscription(ctx, s.db, to.Account, to.ID)))
	}
	return failure
}

// urgencyOf has a reminder wake a phone that is saving its battery, as it is meant for a time.
func urgencyOf(m Message) webpush.Urgency {
	if m.Record != nil {
		return webpush.UrgencyHigh
	}
	return webpush.UrgencyNormal
}

// contact is how a push service can find whoever runs the site. The library takes anything but https for a mailbox.
func (s *Service) contact() string {
	if strings.HasPrefix(s.siteURL, "https:") {
		return s.siteURL
	}
	site, _ := url.Parse(s.siteURL) // The settings have been checked.
	return "postmaster@" + site.Hostname()
}
