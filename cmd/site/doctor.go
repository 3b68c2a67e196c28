package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"pastime/cmd/site/app"
	"pastime/internal/doctor"
	"pastime/views/messages"
)

type doctorCommand struct{}

func (doctorCommand) Run(ctx context.Context, sh *shell) error {
	return sh.with(ctx, app.ToExamine, func(a *app.App) error {
		failed := false
		for _, instance := range a.Doctor().Instances(ctx) {
			sh.printCheck(instance.Check)
			sh.printInstance(instance)
			failed = failed || instance.Failed()
		}
		for _, check := range a.Doctor().Checks(ctx) {
			sh.printCheck(check)
			failed = failed || check.Failed()
		}
		if failed {
			return errors.New("a part of the set-up does not work")
		}
		return nil
	})
}

func (sh *shell) printCheck(check doctor.Check) {
	sh.printf("%s", english.T(check.Title))
	for _, f := range check.Findings {
		sh.printf("  %-8s %s", f.Level, english.With(f.Message, messages.Args{Name: f.Name, Value: f.Value, N: f.N}))
	}
}

func (sh *shell) printInstance(instance doctor.Instance) {
	line := func(name, value string) { sh.printf("  %-8s %s", name, value) }
	for _, s := range instance.Servers {
		limit := "no limit"
		if s.Limit > 0 {
			limit = "at most " + megabytes(s.Limit)
		}
		line("server", s.Address+", version "+s.Version)
		line("memory", fmt.Sprintf("%s, %s; policy %s, %d keys evicted", megabytes(s.Memory), limit, s.Policy, s.Evicted))
		line("kept", fmt.Sprintf("%s; replicas: %d", english.T(s.Persistence), s.Replicas))
		line("hits", fmt.Sprintf("%d%% of %d lookups", s.HitRate(), s.Hits+s.Misses))
		for _, slow := range s.Slow {
			line("slow", fmt.Sprintf("%s took %s at %s", slow.Command, slow.Took, slow.At.Format(time.DateTime)))
		}
	}
	var counts []string
	for _, family := range instance.Keys {
		if family.Keys > 0 {
			counts = append(counts, fmt.Sprint(family.Name, " ", family.Keys))
		}
	}
	counts = append(counts, fmt.Sprint("of other sites ", instance.Foreign))
	if instance.Partial {
		counts = append(counts, "in a sample")
	}
	line("keys", strings.Join(counts, ", "))
}

func megabytes(bytes int64) string { return fmt.Sprintf("%.1f MB", float64(bytes)/(1<<20)) }
