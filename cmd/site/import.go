package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"pastime/cmd/site/app"
	"pastime/internal/archive"
	"pastime/internal/archive/history"
	"pastime/internal/platform/day"
	"pastime/internal/platform/text"
)

type importCommand struct {
	File   string `arg:"" help:"A Pastime export, a spreadsheet, or a file from Loop, HabitBull, Daylio, Strava, HabitKit, Beaver or Habo."`
	User   string `help:"The account to import into."`
	DryRun bool   `help:"Only show what the file holds. Without --user, this needs no servers."`
	JSON   bool   `help:"Print the hobbies as JSON."`
	importFlags
}

func (c importCommand) Run(ctx context.Context, sh *shell) error {
	if c.User == "" && !c.DryRun {
		return errors.New("name the account with --user, or look at the file with --dry-run")
	}
	answers, err := c.answers()
	if err != nil {
		return err
	}
	opened, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer opened.Close()
	info, err := opened.Stat()
	if err != nil {
		return err
	}
	file := archive.File{Name: filepath.Base(c.File), Data: opened, Size: info.Size()}
	if c.User == "" {
		return c.outline(sh, file, answers)
	}
	purpose := app.ToChange
	if c.DryRun {
		purpose = app.ToRead
	}
	return sh.withAccount(ctx, purpose, c.User, func(a *app.App, id int64) error { return c.into(ctx, sh, a, id, file, answers) })
}

func (c importCommand) outline(sh *shell, file archive.File, answers history.Answers) error {
	if err := sh.settings.Complete(); err != nil {
		return err
	}
	answers.Calendar = day.Calendar{Zone: sh.settings.Zone}
	source, err := archive.Read(file, answers)
	if err != nil {
		return err
	}
	if err := c.settle(source); err != nil {
		return err
	}
	if err := source.CheckDays(day.Of(time.Now().UTC()) + 1); err != nil { // It is tomorrow somewhere.
		return err
	}
	return c.print(sh, source, source.Outline())
}

func (c importCommand) into(ctx context.Context, sh *shell, a *app.App, accountID int64, file archive.File, answers history.Answers) error {
	viewer, err := a.Accounts.Viewer(ctx, accountID)
	if err != nil {
		return err
	}
	source, err := a.Archive.Read(viewer, file, answers)
	if err != nil {
		return err
	}
	if err := c.settle(source); err != nil {
		return err
	}
	plan, err := a.Archive.Plan(ctx, viewer, source)
	if err != nil {
		return err
	}
	if c.DryRun {
		return c.print(sh, source, plan)
	}
	added, err := a.Archive.Import(ctx, viewer, source, func(archive.Progress) {})
	if err != nil {
		return err
	}
	if err := c.print(sh, source, plan); err != nil || c.JSON {
		return err
	}
	sh.printf("%s", english.Of("import.added", added.Records, added.Hobbies))
	return nil
}

// listed is a hobby as --json prints it. One without days has no first or last.
type listed struct {
	Name  string    `json:"name"`
	Days  int       `json:"days"`
	First *day.Date `json:"first"`
	Last  *day.Date `json:"last"`
}

// print keeps the remarks apart from the list, which a script may be reading.
func (c importCommand) print(sh *shell, source *archive.Source, plan archive.Plan) error {
	hobbies := make([]listed, len(plan.Hobbies))
	for i, p := range plan.Hobbies {
		line := text.Printable(p.Name) + ": " + english.N("goal.days", p.Days)
		if hobbies[i] = (listed{Name: p.Name, Days: p.Days}); p.Days > 0 {
			hobbies[i].First, hobbies[i].Last = &p.First, &p.Last
			line += fmt.Sprintf(", %s to %s", p.First, p.Last)
		}
		if !c.JSON {
			sh.printf("%s", line)
		}
		for _, remark := range english.Planned(p) {
			sh.remark(p.Name + ": " + remark)
		}
	}
	for _, message := range source.LeftOut {
		sh.remark(english.AboutFile(message))
	}
	if !c.JSON {
		return nil
	}
	return json.NewEncoder(sh.out).Encode(map[string][]listed{"hobbies": hobbies})
}
