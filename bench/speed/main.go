// Speed seeds two sites, drives the real binary over HTTP, and prints each rate against its yardstick.
// It starts all that it uses, on loopback, and stops by itself. It reads memory from Linux's /proc.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"
	"time"
)

const (
	timeLimit     = 2 * time.Hour
	leastAccounts = 300 // Fewer do not fill the pages that are checked.
)

type options struct {
	site, data              string
	beside                  string // another binary to compare with
	accounts, rounds        int
	seconds                 float64
	smallOnly, heavy, clubs bool
	memoryCap               int // in megabytes
	only                    *regexp.Regexp
}

func (o options) span() time.Duration { return time.Duration(o.seconds * float64(time.Second)) }

func main() {
	log.SetFlags(log.Ltime)
	if len(os.Args) == 5 && os.Args[1] == floorCommand {
		log.Fatal(serveFloor(os.Args[2], os.Args[3], os.Args[4]))
	}
	o := options{only: regexp.MustCompile("")}
	flag.StringVar(&o.site, "site", "bin/site", "the site's binary")
	flag.StringVar(&o.beside, "beside", "", "compare the site with this other binary, on copies of the same data, instead of with the yardsticks")
	flag.StringVar(&o.data, "data", "", "keep and reuse the seeded sites in this folder (default: a temporary one)")
	flag.IntVar(&o.accounts, "accounts", 10_000, "the smaller size; the larger is ten times this")
	flag.BoolVar(&o.smallOnly, "small-only", false, "leave out the larger size")
	flag.IntVar(&o.rounds, "rounds", 3, "how often each row is measured")
	flag.Float64Var(&o.seconds, "seconds", 1.5, "the length of one measurement")
	flag.BoolVar(&o.heavy, "heavy", false, "instead of rates, measure memory and other people's waits under one account's photos, exports and imports")
	flag.BoolVar(&o.clubs, "clubs", false, "instead of the usual rows, measure a club of 1,000 with a year of records")
	flag.IntVar(&o.memoryCap, "cap", 1024, "with -heavy, the megabytes that the site's process may have")
	flag.Func("only", "run the rows whose name matches this regular expression, in any case", func(s string) (err error) {
		o.only, err = regexp.Compile("(?i)" + s)
		return err
	})
	flag.Parse()
	if o.heavy || o.clubs { // These leave many rows behind, so they never use a site that is kept.
		o.accounts, o.smallOnly, o.data = leastAccounts, true, ""
	}
	if err := run(o); err != nil {
		log.Fatal("speed: ", err)
	}
}

func run(o options) (err error) {
	if o.accounts < leastAccounts || o.rounds < 1 || o.seconds <= 0 {
		return fmt.Errorf("it takes at least %d accounts, one round and some time", leastAccounts)
	}
	if o.heavy && o.clubs || (o.heavy || o.clubs) && o.beside != "" {
		return errors.New("-beside, -clubs and -heavy do not go together")
	}
	if !o.picksAny() {
		return errors.New("no row has such a name")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()

	sizes := []int{o.accounts}
	if !o.smallOnly {
		sizes = append(sizes, 10*o.accounts)
	}
	if o.data == "" {
		if o.data, err = os.MkdirTemp("", "pastime-speed"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(o.data)) }()
		// Under root PostgreSQL runs as another user, who must pass through.
		if err := os.Chmod(o.data, 0o711); err != nil {
			return err
		}
	}
	// How much of a binary counts as resident depends on how its file was written, so each runs from a copy, as an installed one does.
	copies, err := os.MkdirTemp("", "pastime-copies")
	if err != nil {
		return err
	}
	defer os.RemoveAll(copies)
	this, other := filepath.Join(copies, "this"), filepath.Join(copies, "other")
	if err := copyPath(ctx, o.site, this); err != nil {
		return err
	}
	if o.site = this; o.beside == "" {
		return measureAlone(ctx, o, sizes)
	}
	if err := copyPath(ctx, o.beside, other); err != nil {
		return err
	}
	o.beside = other
	return compare(ctx, o, sizes)
}

func measureAlone(ctx context.Context, o options, sizes []int) (err error) {
	var stages []*stage
	for _, size := range sizes {
		s := newStage(o, size, "")
		defer func() { err = errors.Join(err, s.close()) }()
		if err := s.open(ctx); err != nil {
			return fmt.Errorf("%d accounts: %w", size, err)
		}
		stages = append(stages, s)
	}
	for _, s := range stages {
		if err := s.start(ctx); err != nil {
			return fmt.Errorf("%d accounts: %w", s.size, err)
		}
	}
	if o.heavy {
		return stages[0].measureHeavy(ctx)
	}
	if o.clubs {
		if err := stages[0].addClubs(ctx); err != nil {
			return err
		}
		if err := stages[0].indexClubs(ctx); err != nil {
			return err
		}
		printHeader()
		_, err := measureRows(ctx, o, stages, clubRows)
		printFooter(o)
		return err
	}
	return measure(ctx, o, stages)
}

func (o options) picksAny() bool {
	if o.heavy {
		return slices.ContainsFunc(heavyRows, func(r heavyRow) bool { return o.only.MatchString(r.name) })
	}
	if o.clubs {
		return slices.ContainsFunc(clubRows, func(r row) bool { return o.only.MatchString(r.name) })
	}
	for _, r := range rows {
		if o.only.MatchString(r.name) {
			return true
		}
	}
	return o.only.MatchString(idleRow) || o.only.MatchString(streamsRow) || o.only.MatchString(visitRow)
}

// measure prints each line as soon as it is known. Idleness comes before any load, and streams after the peak is read.
func measure(ctx context.Context, o options, stages []*stage) error {
	printHeader()
	if err := gauge(ctx, stages, o.only.MatchString(idleRow), (*stage).idle); err != nil {
		return err
	}
	loaded, err := measureRows(ctx, o, stages, rows)
	if err != nil {
		return err
	}
	if err := gauge(ctx, stages, loaded, (*stage).peak); err != nil {
		return err
	}
	if err := gauge(ctx, stages, o.only.MatchString(visitRow), (*stage).firstVisit); err != nil {
		return err
	}
	if err := gauge(ctx, stages, o.only.MatchString(streamsRow), (*stage).streams); err != nil {
		return err
	}
	printFooter(o)
	return nil
}

// measureRows reports whether any row was asked for.
func measureRows(ctx context.Context, o options, stages []*stage, rows []row) (loaded bool, err error) {
	for _, r := range rows {
		if !o.only.MatchString(r.name) {
			continue
		}
		loaded = true
		all, err := r.run(ctx, stages, o.rounds)
		if err != nil {
			return loaded, fmt.Errorf("%s: %w", r.name, err)
		}
		printRow(r, stages, all)
	}
	return loaded, nil
}

func gauge(ctx context.Context, stages []*stage, wanted bool, read func(*stage, context.Context) ([]reading, error)) error {
	if !wanted {
		return nil
	}
	for _, s := range stages {
		readings, err := read(s, ctx)
		if err != nil {
			return err
		}
		for _, r := range readings {
			printReading(s.size, r)
		}
	}
	return nil
}
