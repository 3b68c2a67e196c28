package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"pastime/cmd/site/app"
	"pastime/internal/archive"
	"pastime/internal/archive/history"
	"pastime/internal/platform/day"
	"pastime/internal/platform/text"
)

type importCommand struct {
	File      string `arg:"" help:"A Pastime export, or a file from Loop, HabitBull, Daylio or a spreadsheet."`
	User      string `help:"The account to import into."`
	DryRun    bool   `help:"Only show what the file holds. Without --user, this needs no servers."`
	JSON      bool   `help:"Print the hobbies as JSON."`
	DateOrder string `help:"How to read dates that could go either way: dmy, mdy or ymd."`
	Encoding  string `help:"The character set of a file that is not Unicode, such as cp949."`
}

func (c importCommand) Run(ctx context.Context, sh *shell) error {
	if c.User == "" && !c.DryRun {
		return errors.New("name the account with --user, or look at the file with --dry-run")
	}
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	source, err := c.read(file)
	if err != nil {
		return err
	}
	if c.User == "" {
		return c.print(sh, source, source.Outline())
	}
	purpose := app.ToChange
	if c.DryRun {
		purpose = app.ToRead
	}
	return sh.withAccount(ctx, purpose, c.User, func(a *app.App, id int64) error { return c.into(ctx, sh, a, id, source) })
}

// read turns a question about the file into an error that names the flags which answer it.
func (c importCommand) read(file *os.File) (*archive.Source, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	source, err := archive.Read(archive.File{Name: filepath.Base(c.File), Data: file, Size: info.Size()},
		history.Answers{DateOrder: history.DateOrder(c.DateOrder), Encoding: history.Encoding(strings.ToLower(c.Encoding))})
	if err != nil || source.Question == nil {
		return source, err
	}
	lines := []string{english.AboutFile(source.Question.Message)}
	for _, choice := range source.Question.Choices {
		flag := strings.ReplaceAll(string(source.Question.Topic), "_", "-")
		lines = append(lines, fmt.Sprintf("--%s %s: %s, %q", flag, choice.Value, english.T(choice.Label), choice.Example))
	}
	return nil, errors.New(strings.Join(lines, "\n"))
}

func (c importCommand) into(ctx context.Context, sh *shell, a *app.App, accountID int64, source *archive.Source) error {
	viewer, err := a.Accounts.Viewer(ctx, accountID)
	if err != nil {
		return err
	}
	plan, err := a.Archive.Plan(ctx, viewer, source)
	if err != nil {
		return err
	}
	if c.DryRun {
		return c.print(sh, source, plan)
	}
	added, err := a.Archive.Import(ctx, viewer, source, nil, func(archive.Progress) {})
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
