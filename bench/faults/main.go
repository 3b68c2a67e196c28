// Faults breaks real servers under two site processes and mixed traffic, and checks the site against
// its own ledger of acknowledged writes. It starts all that it uses, on loopback, and stops by itself.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/redis/go-redis/v9/logging"
)

const (
	timeLimit = 10 * time.Minute
	row       = "| %-26s | %7v | %6v | %6v | %7v | %-6s |\n"
)

type options struct {
	site  string
	only  string
	short bool
}

// around is how long traffic runs before a fault, and after the recovery.
func (o options) around() time.Duration {
	if o.short {
		return 700 * time.Millisecond
	}
	return 3 * time.Second
}

func main() {
	logging.Disable() // It prints every failed dial.
	var o options
	flag.StringVar(&o.site, "site", "bin/site", "the site's binary")
	flag.StringVar(&o.only, "only", "", "run the faults whose name holds this")
	flag.BoolVar(&o.short, "short", false, "less traffic, and no Sentinel or Cluster")
	flag.Parse()
	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "faults:", err)
		os.Exit(1)
	}
}

func run(o options) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()

	fmt.Printf(row, "Fault", "Recover", "Writes", "Reads", "Refused", "Checks")
	fmt.Println("|---|--:|--:|--:|--:|---|")
	ran := false
	for _, layout := range []topology{single, sentinel, cluster} {
		var chosen []fault
		for _, f := range faults {
			if f.needs == layout && strings.Contains(f.name, o.only) && (!o.short || layout == single) {
				chosen = append(chosen, f)
			}
		}
		if len(chosen) == 0 {
			continue
		}
		ran = true
		if err := runOn(ctx, o, layout, chosen); err != nil {
			return err
		}
	}
	if !ran {
		return errors.New("no fault has such a name")
	}
	return nil
}

// runOn keeps the stage's folder if something failed, for the logs in it.
func runOn(ctx context.Context, o options, layout topology, chosen []fault) (err error) {
	dir, err := os.MkdirTemp("", "pastime-faults")
	if err != nil {
		return err
	}
	s := &stage{dir: dir, binary: o.site}
	defer func() {
		if err = errors.Join(err, s.close()); err != nil {
			err = fmt.Errorf("%w\nThe logs are in %s", err, dir)
		} else {
			err = os.RemoveAll(dir)
		}
	}()
	if err := s.open(ctx, layout); err != nil {
		return err
	}
	d, err := newDrill(ctx, s)
	if err != nil {
		return err
	}
	for _, f := range chosen {
		recovered, err := d.run(ctx, f, o.around())
		verdict := "pass"
		if err != nil {
			verdict = "FAIL"
		}
		fmt.Printf(row, f.name, fmt.Sprintf("%.1f s", recovered.Seconds()), d.writes.Swap(0), d.reads.Swap(0), d.refused.Swap(0), verdict)
		if err != nil {
			return err
		}
	}
	records, pushes, err := d.awaitDeliveries(ctx)
	if err == nil {
		fmt.Fprintf(os.Stderr, "Webhooks were told of all %d records, and all %d comments were pushed.\n", records, pushes)
	}
	return err
}
