package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync/atomic"
	"time"

	"pastime/internal/platform/redisrig"
)

const password = "a long password"

// person does one thing at a time, and keeps the ledger of what the site acknowledged to them.
type person struct {
	*browser
	drill   *drill
	name    string
	hobbies []int64
	counted int64 // the hobby that gets additions and the timer
	serial  int

	notes     map[int64]string // by record
	reactions map[int64]bool   // by record
	follows   map[string]bool  // by username
	comments  map[string]bool  // by body; false for one that got no answer, and may or may not be there
	ideas     map[int64]int    // requests granted, by hobby
	shares    map[string]bool  // with the club, by record

	additions, timed int // each is one minute
	timing           bool

	wrote [2]atomic.Int64 // for each site, when the latest acknowledged write was sent, in Unix nanoseconds
}

func (d *drill) signUp(ctx context.Context, name string) (*person, error) {
	p := &person{
		browser: newBrowser(), drill: d, name: name,
		notes: map[int64]string{}, reactions: map[int64]bool{}, follows: map[string]bool{}, comments: map[string]bool{}, ideas: map[int64]int{},
		shares: map[string]bool{},
	}
	// It is about noon there, so no quota starts afresh during the drill.
	zone := fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12)
	if _, err := p.insist(ctx, http.MethodPost, "/signup", "username", name, "password", password, "timezone", zone); err != nil {
		return nil, err
	}
	a, err := p.insist(ctx, http.MethodPost, "/hobbies", "name", "Running", "unit", "km")
	if err != nil {
		return nil, err
	}
	p.counted = a.id()
	return p, p.startHobby(ctx)
}

func (p *person) startHobby(ctx context.Context) error {
	a, err := p.insist(ctx, http.MethodPost, "/hobbies", "name", p.unique(), "audience", "public")
	p.hobbies = append(p.hobbies, a.id())
	return err
}

// unique returns a word that nobody has written yet.
func (p *person) unique() string {
	p.serial++
	return fmt.Sprintf("%sx%dx", p.name, p.serial)
}

// try sends a request once, to either site, and signs in again if Redis has forgotten the person.
func (p *person) try(ctx context.Context, method, path string, fields ...string) answer {
	site, sent := rand.N(2), time.Now()
	a := p.drill.ask(ctx, p.browser, site, method, path, fields...)
	switch {
	case a.signedOut():
		p.drill.ask(ctx, p.browser, site, http.MethodPost, "/login", "username", p.name, "password", password)
	case a.acknowledged():
		p.wrote[site].Store(sent.UnixNano())
	}
	return a
}

// insist repeats a write until it is acknowledged, so that the ledger is never in doubt about it.
func (p *person) insist(ctx context.Context, method, path string, fields ...string) (a answer, err error) {
	err = redisrig.Await(ctx, func() error {
		if a = p.try(ctx, method, path, fields...); a.refused() || a.signedOut() {
			return fmt.Errorf("%s %s was never acknowledged", method, path)
		}
		return nil
	})
	if err == nil && !a.acknowledged() {
		err = fmt.Errorf("%s %s got %d", method, path, a.status)
	}
	return a, err
}

func (p *person) record(ctx context.Context, daysAgo int, note, audience string) (int64, error) {
	day := p.drill.today.AddDate(0, 0, -daysAgo).Format(time.DateOnly)
	a, err := p.insist(ctx, http.MethodPut, fmt.Sprintf("/hobbies/%d/days/%s", p.hobbies[0], day), "note", note, "audience", audience)
	p.notes[a.id()] = note
	return a.id(), err
}

func methodFor(on bool) string {
	if on {
		return http.MethodPut
	}
	return http.MethodDelete
}

func (p *person) react(ctx context.Context, record int64, on bool) error {
	_, err := p.insist(ctx, methodFor(on), fmt.Sprintf("/records/%d/reaction", record))
	p.reactions[record] = on
	return err
}

func (p *person) follow(ctx context.Context, name string, on bool) error {
	_, err := p.insist(ctx, methodFor(on), "/people/"+name+"/follow")
	p.follows[name] = on
	return err
}

// comment is sent once: a POST need not be safe to repeat.
func (p *person) comment(ctx context.Context, record int64) {
	body := p.unique()
	p.comments[body] = p.try(ctx, http.MethodPost, fmt.Sprintf("/records/%d/comments", record), "body", body).acknowledged()
}

func (p *person) askForIdeas(ctx context.Context) {
	hobby := pick(p.hobbies[max(0, len(p.hobbies)-2):])
	if p.try(ctx, http.MethodPost, fmt.Sprintf("/hobbies/%d/suggestions", hobby)).acknowledged() {
		p.ideas[hobby]++
	}
}

// act does one thing at random.
func (p *person) act(ctx context.Context) (err error) {
	d := p.drill
	switch roll := rand.N(27); {
	case roll < 3:
		_, err = p.record(ctx, 1+rand.N(60), p.unique(), "public")
	case roll < 8:
		err = p.react(ctx, pick(d.targets), rand.N(3) > 0)
	case roll < 10:
		if other := pick(d.people); other != p {
			err = p.follow(ctx, other.name, rand.N(2) > 0)
		}
	case roll < 12:
		p.comment(ctx, pick(d.targets))
	case roll < 14:
		p.askForIdeas(ctx)
	case roll < 16:
		err = p.add(ctx)
	case roll < 18:
		err = p.toggleTimer(ctx)
	case roll < 20:
		err = p.share(ctx, 1+rand.N(10), rand.N(3) > 0)
	case roll < 21:
		p.comment(ctx, d.discussed)
	case roll < 24:
		p.try(ctx, http.MethodGet, pick(d.pages))
	default:
		d.ask(ctx, d.visitor, rand.N(2), http.MethodGet, pick(d.pages))
	}
	return err
}

func pick[T any](from []T) T { return from[rand.N(len(from))] }
