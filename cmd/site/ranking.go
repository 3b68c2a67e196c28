package main

import (
	"context"
	"errors"

	"pastime/cmd/site/app"
	"pastime/internal/rank"
)

const differencesShown = 10

type rankingCommand struct {
	Verify  verifyCommand  `cmd:"" help:"Compare Redis with a recount. Exits with 1 if they differ."`
	Rebuild rebuildCommand `cmd:"" help:"Repair the score table and Redis."`
}

type verifyCommand struct{}

func (verifyCommand) Run(ctx context.Context, sh *shell) error {
	return sh.with(ctx, app.ToRead, func(a *app.App) error {
		report, err := a.Ranking.Verify(ctx)
		if err != nil {
			return err
		}
		sh.printDifferences("the score table", report.TableWrong)
		sh.printDifferences("Redis", report.RedisWrong)
		if !report.InStep() {
			return errors.New("the ranking differs from a recount; `site ranking rebuild` repairs it")
		}
		sh.printf("In step: %d records are ranked.", report.Ranked)
		return nil
	})
}

func (sh *shell) printDifferences(where string, differences []rank.Difference) {
	for i, d := range differences {
		if i == differencesShown {
			sh.printf("and %d more in %s", len(differences)-i, where)
			return
		}
		sh.printf("record %d: %d in %s, %d in the recount", d.RecordID, d.Found, where, d.Recount)
	}
}

type rebuildCommand struct{}

func (rebuildCommand) Run(ctx context.Context, sh *shell) error {
	return sh.with(ctx, app.ToChange, func(a *app.App) error {
		report, err := a.Ranking.Rebuild(ctx)
		if err == nil {
			sh.printf("Rebuilt: %d records are ranked, and %d stored scores were repaired.", report.Ranked, len(report.TableWrong))
		}
		return err
	})
}
