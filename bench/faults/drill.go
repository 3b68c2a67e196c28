package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"pastime/internal/platform/redisrig"
)

const (
	crowd  = 6
	quota  = 3
	pace   = 10 * time.Millisecond // between one person's actions
	leeway = time.Second           // for which a record may still be served after it has gone private
)

// drill is the people on a stage, and what they know to be true.
type drill struct {
	*stage
	today     time.Time
	people    []*person
	author    *person // writes what the others react to, and reads nothing
	visitor   *browser
	targets   []int64 // records that stay public
	club      int64   // that they are all in
	discussed int64   // a record whose comments are pushed
	pages     []string
	secrets   []secret
	gone      []*browser // each holds the refresh token of a device that was signed out

	writes, reads, refused atomic.Int64

	mu       sync.Mutex
	hidden   map[string]time.Time // when each secret's note went private
	breaches []error
}

// secret is a record at the top of the ranking, which goes private.
type secret struct {
	id      int64
	daysAgo int
	note    string
}

func newDrill(ctx context.Context, s *stage) (d *drill, err error) {
	d = &drill{stage: s, today: time.Now().UTC().AddDate(0, 0, -1), visitor: newBrowser(), hidden: map[string]time.Time{}}
	if d.author, err = d.signUp(ctx, "author"); err != nil {
		return nil, err
	}
	for i := range crowd {
		p, err := d.signUp(ctx, fmt.Sprint("person", i))
		if err != nil {
			return nil, err
		}
		d.people = append(d.people, p)
	}
	for daysAgo := range 12 {
		id, err := d.author.record(ctx, daysAgo, d.author.unique(), "public")
		if err != nil {
			return nil, err
		}
		d.targets = append(d.targets, id)
	}
	return d, errors.Join(d.startClub(ctx), d.subscribe(ctx))
}

// ask sends a request, and judges the answer by what must hold at all times.
func (d *drill) ask(ctx context.Context, b *browser, site int, method, path string, fields ...string) answer {
	sent := time.Now()
	a := b.send(ctx, d.sites[site].addr, method, path, fields...)
	switch {
	case a.refused():
		d.refused.Add(1)
	case a.acknowledged():
		d.writes.Add(1)
	case a.status == http.StatusOK:
		d.reads.Add(1)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if a.status >= http.StatusInternalServerError && !a.refused() {
		d.breaches = append(d.breaches, fmt.Errorf("%s %s got %d", method, path, a.status))
	}
	for note, since := range d.hidden {
		if b != d.author.browser && sent.Sub(since) > leeway && strings.Contains(a.body, note) {
			d.breaches = append(d.breaches, fmt.Errorf("%s showed a record that had been private for %s", path, sent.Sub(since)))
		}
	}
	return a
}

// run takes the site through one fault. It returns how long it took until everyone could write on both sites.
func (d *drill) run(ctx context.Context, f fault, around time.Duration) (recovered time.Duration, err error) {
	leaver, err := d.setScene(ctx)
	if err != nil {
		return 0, err
	}
	before, during := d.secrets[len(d.secrets)-2], d.secrets[len(d.secrets)-1]

	var over atomic.Bool
	traffic, running := errgroup.WithContext(ctx)
	for _, p := range d.people {
		traffic.Go(func() (err error) {
			for ; err == nil && !over.Load() && running.Err() == nil; time.Sleep(pace) {
				err = p.act(running)
			}
			return err
		})
	}
	traffic.Go(func() error {
		defer over.Store(true)
		time.Sleep(around / 2)
		if f.prepare != nil {
			if err := f.prepare(d.stage, running); err != nil {
				return err
			}
		}
		if err := errors.Join(d.hide(running, before), d.signOut(running, leaver)); err != nil {
			return err
		}
		time.Sleep(around / 2)
		hiding := make(chan error, 1)
		go func() { hiding <- d.hide(running, during) }()
		err := f.inject(d.stage, running)
		if err == nil {
			recovered, err = d.awaitWrites(running)
		}
		err = errors.Join(err, <-hiding)
		time.Sleep(leeway + around/2)
		return err
	})
	if err := traffic.Wait(); err != nil {
		return recovered, err
	}
	return recovered, d.check(ctx)
}

// setScene makes two secrets, a fresh quota for everyone, and a device that is signed in.
func (d *drill) setScene(ctx context.Context) (leaver *browser, err error) {
	d.pages = []string{"/", "/feed", "/feed?sort=new", "/search?q=author"}
	for range 2 {
		s := secret{daysAgo: len(d.targets) + len(d.secrets), note: d.author.unique()}
		if s.id, err = d.author.record(ctx, s.daysAgo, s.note, "public"); err != nil {
			return nil, err
		}
		for _, p := range d.people {
			err = errors.Join(err, p.react(ctx, s.id, true))
		}
		page := fmt.Sprint("/records/", s.id)
		if !strings.Contains(d.ask(ctx, d.visitor, 0, http.MethodGet, page).body, s.note) {
			err = errors.Join(err, errors.New("a public record is not shown, so hiding it would prove nothing"))
		}
		if d.secrets, d.pages = append(d.secrets, s), append(d.pages, page); err != nil {
			return nil, err
		}
	}
	for _, p := range d.people {
		err = errors.Join(err, p.startHobby(ctx))
	}
	leaver = newBrowser()
	if a := d.ask(ctx, leaver, 0, http.MethodPost, "/login", "username", d.people[0].name, "password", password); !a.acknowledged() {
		err = errors.Join(err, fmt.Errorf("signing in got %d", a.status))
	}
	return leaver, err
}

func (d *drill) hide(ctx context.Context, s secret) error {
	_, err := d.author.record(ctx, s.daysAgo, s.note, "private")
	d.mu.Lock()
	defer d.mu.Unlock()
	d.hidden[s.note] = time.Now()
	return err
}

func (d *drill) signOut(ctx context.Context, leaver *browser) error {
	d.gone = append(d.gone, leaver.withOnly("pastime_refresh", d.sites[0].addr))
	if a := d.ask(ctx, leaver, 1, http.MethodPost, "/logout"); a.status != http.StatusSeeOther {
		return fmt.Errorf("signing out got %d", a.status)
	}
	return nil
}

func (d *drill) awaitWrites(ctx context.Context) (time.Duration, error) {
	start := time.Now()
	err := redisrig.Await(ctx, func() error {
		if slices.ContainsFunc(d.people, func(p *person) bool { return min(p.wrote[0].Load(), p.wrote[1].Load()) < start.UnixNano() }) {
			return errors.New("the site did not recover")
		}
		return nil
	})
	return time.Since(start), err
}
