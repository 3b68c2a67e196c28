package main

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
)

func printLine(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func printHeader() {
	printLine("Row", "Accounts", "A second", "Against", "Ratio", "Of the smaller", "Target", "Holds", "p99 ms", "SQL", "Redis")
	fmt.Println("|---|--:|--:|---|--:|--:|---|---|--:|--:|--:|")
}

func printRow(r row, stages []*stage, all [][]outcome) {
	for i, s := range stages {
		f, kept, keptText := summarise(all[i]), 0.0, ""
		var targets []string
		if r.reach > 0 {
			targets = append(targets, fmt.Sprintf("%.2f", r.reach))
		}
		if r.underSQL > 0 {
			targets = append(targets, fmt.Sprint("SQL under ", r.underSQL))
		}
		if i > 0 {
			kept = scaling(all[0], all[i])
			keptText = number(kept)
			if r.scales() {
				targets = append(targets, fmt.Sprint(scaleReach, " of the smaller"))
			}
		}
		verdict := ""
		if missed := r.misses(f, kept); len(missed) > 0 {
			verdict = "**no**: " + strings.Join(missed, ", ")
		} else if len(targets) > 0 {
			verdict = "yes"
		}
		printLine(r.name, strconv.Itoa(s.size), number(f.rate), r.against+", "+number(f.yardstick), number(f.ratio), keptText,
			strings.Join(targets, "; "), verdict, number(f.p99), fmt.Sprintf("%.3f", f.sql), fmt.Sprintf("%.2f", f.trips))
	}
}

func judge(r reading) (target, verdict string) {
	if r.limit > 0 {
		target, verdict = fmt.Sprint("under ", r.limit, r.unit), "yes"
		if r.value >= r.limit {
			verdict = "**no**"
		}
	}
	return target, verdict
}

func printReading(size int, r reading) {
	target, verdict := judge(r)
	printLine(fmt.Sprintf("%s: %.1f%s", r.name, r.value, r.unit), strconv.Itoa(size), "", "", "", "", target, verdict, "", "", "")
}

func printFooter(o options) {
	fmt.Printf(`
Medians of %d interleaved rounds of %g s at %d connections, on %d cores shared with the load generator and the servers.
SQL is statements a request, with BEGIN and COMMIT, from pg_stat_statements. Redis is round trips a request,
from the server's total_reads_processed. Both include the site's background work.
`, o.rounds, o.seconds, connections, runtime.NumCPU())
}

// number keeps three digits, or all those of a whole number.
func number(x float64) string {
	if x >= 100 {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%#.3g", x)
}
