package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strconv"
)

// What a change may cost, as a share of the other binary's figure.
const (
	leastRate  = 0.9
	mostMemory = 1.1
)

// pair is this binary and the other, each on its own servers with a copy of the same data.
type pair struct{ this, other *stage }

// compare measures two binaries against each other, one size at a time.
func compare(ctx context.Context, o options, sizes []int) error {
	printLine("Row", "Accounts", "This", "The other", "Ratio", "Lowest", "Highest", "Holds")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|---|")
	for _, size := range sizes {
		if err := compareAt(ctx, o, size); err != nil {
			return fmt.Errorf("%d accounts: %w", size, err)
		}
	}
	fmt.Printf("\nMedians of %d interleaved rounds of %g s at %d connections. Rates are requests a second.\n", o.rounds, o.seconds, connections)
	return nil
}

// copyPath keeps owners and modes, which PostgreSQL checks.
func copyPath(ctx context.Context, from, to string) error {
	if output, err := exec.CommandContext(ctx, "cp", "-pRH", from, to).CombinedOutput(); err != nil {
		return fmt.Errorf("copy %s: %w\n%s", from, err, output)
	}
	return nil
}

func compareAt(ctx context.Context, o options, size int) (err error) {
	p := pair{newStage(o, size, "-this"), newStage(o, size, "-other")}
	p.other.options.site = o.beside
	defer func() { err = errors.Join(err, p.this.close(), p.other.close()) }()
	if err := p.start(ctx); err != nil {
		return err
	}
	if err := p.compareReadings(ctx, o.only.MatchString(idleRow), (*stage).idle); err != nil {
		return err
	}
	loaded := false
	for _, r := range rows {
		if !o.only.MatchString(r.name) || r.traits&alone != 0 {
			continue
		}
		loaded = true
		if err := p.compareRates(ctx, r); err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
	}
	if err := p.compareReadings(ctx, loaded, (*stage).peak); err != nil {
		return err
	}
	return p.compareReadings(ctx, o.only.MatchString(streamsRow), (*stage).streams)
}

// start has the other binary seed the data, as it may be older. This one migrates a copy.
func (p pair) start(ctx context.Context) error {
	if _, err := os.Stat(p.this.dir); errors.Is(err, fs.ErrNotExist) {
		if err := errors.Join(p.other.open(ctx), p.other.close()); err != nil {
			return err
		}
		if err := copyPath(ctx, p.other.dir, p.this.dir); err != nil {
			return err
		}
	}
	for _, s := range []*stage{p.this, p.other} {
		if err := s.open(ctx); err != nil {
			return err
		}
		if err := s.command(ctx, "ranking", "rebuild"); err != nil { // Any command that writes migrates first.
			return err
		}
		if err := s.exec(ctx, `VACUUM ANALYZE`, `CHECKPOINT`); err != nil {
			return err
		}
	}
	if err := p.this.start(ctx); err != nil {
		return err
	}
	return p.other.start(ctx)
}

// compareRates swaps the order in each round, so that neither binary always follows the other's load.
func (p pair) compareRates(ctx context.Context, r row) error {
	var trials [2]trial
	for i, s := range []*stage{p.this, p.other} {
		defer s.stopExtras()
		m, err := r.prepare(s, ctx)
		if err != nil {
			return err
		}
		trials[i] = m.subject
	}
	rounds := make([]outcome, p.this.rounds)
	for n := range rounds {
		var results [2]result
		for _, i := range []int{n % 2, 1 - n%2} {
			var err error
			if results[i], err = trials[i](ctx); err != nil {
				return err
			}
		}
		rounds[n] = outcome{subject: results[0], yardstick: results[1]}
	}
	f := summarise(rounds)
	lowest, highest := spread(rounds)
	printLine(r.name, strconv.Itoa(p.this.size), number(f.rate), number(f.yardstick), number(f.ratio), number(lowest), number(highest), yesOrNo(f.ratio >= leastRate))
	return nil
}

func (p pair) compareReadings(ctx context.Context, wanted bool, read func(*stage, context.Context) ([]reading, error)) error {
	if !wanted {
		return nil
	}
	these, err := read(p.this, ctx)
	if err != nil {
		return err
	}
	others, err := read(p.other, ctx)
	if err != nil {
		return err
	}
	for i, this := range these {
		if ratio := this.value / others[i].value; this.unit == " MB" {
			printLine(this.name+", MB", strconv.Itoa(p.this.size), number(this.value), number(others[i].value), number(ratio), "", "", yesOrNo(ratio <= mostMemory))
		}
	}
	return nil
}

func yesOrNo(holds bool) string {
	if holds {
		return "yes"
	}
	return "**no**"
}
