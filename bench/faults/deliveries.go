package main

import (
	"context"
	"crypto/ecdh"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"time"

	"pastime/internal/platform/postgres"
	"pastime/internal/platform/redisrig"
)

// takeover is how long the jobs of a killed site may wait for another to take them over.
const takeover = 2 * time.Minute

// receiver stands for everyone's webhook, and for one person's push service.
type receiver struct {
	*httptest.Server
	mu      sync.Mutex
	records map[int64]map[string]bool // the ids of the messages that told of each
	pushes  map[string]bool           // by topic, of which each entry of an inbox has its own
}

func newReceiver() *receiver {
	r := &receiver{records: map[int64]map[string]bool{}, pushes: map[string]bool{}}
	r.Server = httptest.NewServer(r)
	return r
}

func (r *receiver) ServeHTTP(_ http.ResponseWriter, sent *http.Request) {
	var event struct {
		Data struct{ Record struct{ ID int64 } }
	}
	err := json.NewDecoder(sent.Body).Decode(&event)
	r.mu.Lock()
	defer r.mu.Unlock()
	if id := event.Data.Record.ID; sent.URL.Path == "/push" {
		r.pushes[sent.Header.Get("Topic")] = true
	} else if err == nil {
		if r.records[id] == nil {
			r.records[id] = map[string]bool{}
		}
		r.records[id][sent.Header.Get("webhook-id")] = true
	}
}

// subscribe gives each of the crowd a webhook for their records. A new person, whose record they comment on, takes pushes.
func (d *drill) subscribe(ctx context.Context) error {
	for _, p := range d.people {
		if _, err := p.insist(ctx, http.MethodPost, "/settings/webhooks", "url", d.receiver.URL, "events", "record.created"); err != nil {
			return err
		}
	}
	key, err := ecdh.P256().GenerateKey(rand.Reader)
	if err != nil {
		return err
	}
	listener, err := d.signUp(ctx, "listener")
	if err != nil {
		return err
	}
	text := base64.RawURLEncoding.EncodeToString
	_, err = listener.insist(ctx, http.MethodPost, "/settings/push",
		"endpoint", d.receiver.URL+"/push", "p256dh", text(key.PublicKey().Bytes()), "auth", text(make([]byte, 16)))
	if err == nil {
		d.discussed, err = listener.record(ctx, 0, listener.unique(), "public")
	}
	return err
}

// awaitDeliveries wants one message for each of the crowd's records, which may come twice, and a push for each comment to the listener.
func (d *drill) awaitDeliveries(ctx context.Context) (records, pushes int, err error) {
	made, err := postgres.Values[int64](ctx, d.db, `SELECT id FROM records WHERE account_id IN (SELECT account_id FROM webhooks)`)
	if err != nil {
		return 0, 0, err
	}
	if pushes, err = postgres.Value[int](ctx, d.db, `SELECT count(*) FROM comments WHERE record_id = $1`, d.discussed); err != nil {
		return 0, 0, err
	}
	if len(made) == 0 || pushes == 0 {
		return 0, 0, errors.New("there was nothing to deliver")
	}
	for end := time.Now().Add(takeover); ; {
		if err = redisrig.Await(ctx, func() error { return d.receiver.compare(made, pushes) }); err == nil || ctx.Err() != nil || time.Now().After(end) {
			return len(made), pushes, err
		}
	}
}

func (r *receiver) compare(records []int64, pushes int) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, id := range records {
		if n := len(r.records[id]); n != 1 {
			return fmt.Errorf("a webhook got %d different messages of record %d", n, id)
		}
	}
	if len(r.records) != len(records) || len(r.pushes) != pushes {
		return fmt.Errorf("%d records and %d comments were told of, and there are %d and %d", len(r.records), len(r.pushes), len(records), pushes)
	}
	return nil
}
