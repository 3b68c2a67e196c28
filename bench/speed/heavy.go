package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"pastime/internal/platform/postgres"
)

const (
	quietSpan = 3 * time.Second
	pageGap   = 10 * time.Millisecond
	errandGap = 500 * time.Millisecond
	heavyWait = 10 * time.Minute
)

// heavyRow is the most that one account can ask for at once, of one kind of work.
type heavyRow struct {
	name    string
	under   float64 // megabytes that the site's peak stays under; 0 for no target
	prepare func(*stage, context.Context) (burden, error)
}

// burden is one account's work, and a small errand of the same kind that someone else repeats meanwhile.
type burden struct {
	work, errand func(context.Context) error
}

// The photos' target is the default PASTIME_PHOTO_MEMORY and the target of an idle site.
var heavyRows = []heavyRow{
	{"Photos: 100-megapixel PNGs of 16 bits, 4 at once", 512 + 50, (*stage).deepPNGs},
	{"Photos: 12, 50 and 100 megapixels, 24 at once", 512 + 50, (*stage).mixedPhotos},
	{"Exports: 146,000 records, 8 at once", 200, (*stage).longExports},
	{"Exports: 200 MB of notes, 100,000 comments and reactions, 8 at once", 200, (*stage).wordyExports},
	{"Import: a CSV of 500,000 rows and 50 MB", 0, (*stage).tableImport},
	{"Import: an archive with 100 MB of long notes", 0, (*stage).notesImport},
	{"Import: a small archive whose lists swell, refused", 0, (*stage).swellingImport},
	{"Import: an archive of 2 GB of photos", 0, (*stage).photosImport},
}

// measureHeavy goes on after a row that fails, as a site that dies under the cap is a result.
func (s *stage) measureHeavy(ctx context.Context) (failures error) {
	printLine("One account's load", "Seconds", "Peak MB", "Target", "Holds", "Dashboard, median", "Dashboard, p99", "Slowest errand")
	fmt.Println("|---|--:|--:|---|---|--:|--:|--:|")
	for _, r := range heavyRows {
		if !s.only.MatchString(r.name) {
			continue
		}
		if err := s.runHeavy(ctx, r); err != nil {
			printLine(r.name, "", "", "", "**failed**", "", "", "")
			failures = errors.Join(failures, fmt.Errorf("%s: %w", r.name, err))
		}
	}
	fmt.Printf("\nEach row has a new site process, with RLIMIT_DATA at %d MB. Times are ratios to the same requests on it before the load.\n", s.memoryCap)
	return failures
}

func (s *stage) runHeavy(ctx context.Context, r heavyRow) error {
	b, err := r.prepare(s, ctx)
	if err != nil {
		return fmt.Errorf("prepare: %w", err)
	}
	if err := s.restartCapped(ctx); err != nil {
		return err
	}
	quiet, err := s.watch(ctx, b.errand, func(ctx context.Context) error { return pause(ctx, quietSpan) })
	if err != nil {
		return fmt.Errorf("on the quiet site: %w", err)
	}
	began := time.Now()
	loaded, err := s.watch(ctx, b.errand, b.work)
	peak, gone := s.site.megabytes("VmHWM")
	if gone != nil {
		return errors.Join(errors.New("the site has died"), err)
	} else if err != nil {
		return fmt.Errorf("at a peak of %.0f MB: %w", peak, err)
	}
	target, verdict := judge(reading{value: peak, limit: r.under, unit: " MB"})
	printLine(r.name, number(time.Since(began).Seconds()), number(peak), target, verdict,
		slowdown(middle(loaded.pages), middle(quiet.pages)), slowdown(p99(loaded.pages), p99(quiet.pages)),
		slowdown(slices.Max(loaded.errands), middle(quiet.errands)))
	return nil
}

// restartCapped gives a row a process of its own, since the peak of a process never falls.
func (s *stage) restartCapped(ctx context.Context) (err error) {
	if s.site != nil {
		s.site.Kill()
	}
	if err := s.exec(ctx, `DELETE FROM river_job WHERE kind = 'import'`, `VACUUM ANALYZE`, `CHECKPOINT`); err != nil {
		return err
	}
	s.site, err = s.startSite(ctx, "site", "PASTIME_PHOTO_MEMORY=512MB", "PASTIME_STORAGE_QUOTA=0")
	return err
}

// waits is how long other people's requests took.
type waits struct{ pages, errands []time.Duration }

// watch times a dashboard and an errand, again and again, for as long as some work lasts.
func (s *stage) watch(ctx context.Context, errand, work func(context.Context) error) (w waits, err error) {
	group, ctx := errgroup.WithContext(ctx)
	done := make(chan struct{})
	repeat := func(took *[]time.Duration, gap time.Duration, do func(context.Context) error) {
		group.Go(func() error {
			for {
				began := time.Now()
				if err := do(ctx); err != nil {
					return fmt.Errorf("someone else's request: %w", err)
				}
				*took = append(*took, time.Since(began))
				select {
				case <-done:
					return nil
				case <-time.After(gap):
				}
			}
		})
	}
	repeat(&w.pages, pageGap, s.asks(s.dashboardVisits()(0)))
	repeat(&w.errands, errandGap, errand)
	group.Go(func() error {
		defer close(done)
		return work(ctx)
	})
	err = group.Wait()
	return w, err
}

// ask sends one request, which may be slow.
func (s *stage) ask(ctx context.Context, q call) (answer, error) {
	q.wait = heavyWait
	return fetch(ctx, s.site.addr, q)
}

// asks returns work that sends some requests at once.
func (s *stage) asks(calls ...call) func(context.Context) error {
	return func(ctx context.Context) error {
		group, ctx := errgroup.WithContext(ctx)
		for _, q := range calls {
			group.Go(func() error {
				_, err := s.ask(ctx, q)
				return err
			})
		}
		return group.Wait()
	}
}

// newMember signs in an account that owns nothing.
func (s *stage) newMember(ctx context.Context) (member, error) {
	name, err := postgres.Value[string](ctx, s.db, `
		INSERT INTO accounts (username, username_key, name, password_hash, timezone, language, created_at)
		SELECT 'heavy' || max(id), 'heavy' || max(id), 'Heavy', '', 'UTC', 'en', now() FROM accounts RETURNING username`)
	if err != nil {
		return member{}, err
	}
	members, err := s.signInAs(ctx, name, 1)
	if err != nil {
		return member{}, err
	}
	return members[0], nil
}

func middle(took []time.Duration) time.Duration {
	slices.Sort(took)
	return took[len(took)/2]
}

func slowdown(loaded, quiet time.Duration) string {
	return fmt.Sprintf("%.1f× (%.1f ms)", float64(loaded)/float64(quiet), loaded.Seconds()*1000)
}
