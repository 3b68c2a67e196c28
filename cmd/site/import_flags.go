package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pastime/internal/archive"
	"pastime/internal/archive/history"
	"pastime/internal/platform/text"
)

// importFlags is all that the preview lets a person say.
type importFlags struct {
	DateOrder string   `help:"How to read dates that could go either way: dmy, mdy or ymd."`
	Encoding  string   `help:"The character set of a file that is not Unicode, such as cp949."`
	Sheet     string   `help:"The sheet of a workbook, or * for all that have dates."`
	Decimal   string   `help:"The mark before a fraction, for a number such as 1,200: point or comma."`
	Clock     string   `help:"What stands before the colon of a length such as 1:30: hours or minutes. With note, it goes into the note."`
	FirstDate string   `placeholder:"YYYY-MM-DD" help:"The first date of a sheet whose dates lack their year or month."`
	HobbyName string   `help:"The hobby of a log that names none."`
	Inverse   string   `help:"What the marked days of HabitKit's habits to quit are: done or missed."`
	Mark      []string `sep:"none" placeholder:"CELL=MEANING" help:"What a mark such as x means: done, missed or skipped. Repeatable."`
	Column    []string `sep:"none" placeholder:"TITLE=USE" help:"What a column is: date, names, hobby, hobby-minutes, done, note, minutes, hours, amount, unit, activity, sticker or ignore. Repeatable."`
	Skip      []string `sep:"none" placeholder:"HOBBY" help:"A hobby to leave out. Repeatable."`
	Rename    []string `sep:"none" placeholder:"HOBBY=NAME" help:"A new name for a hobby. One that another hobby has merges the two. Repeatable."`
}

func flagFor(topic history.Topic) string { return "--" + strings.ReplaceAll(string(topic), "_", "-") }

func (f importFlags) answers() (answers history.Answers, err error) {
	given := map[history.Topic][]string{
		history.AboutDateOrder: {f.DateOrder}, history.AboutEncoding: {f.Encoding}, history.AboutSheet: {f.Sheet},
		history.AboutDecimal: {f.Decimal}, history.AboutFirstDate: {f.FirstDate}, history.AboutHobby: {f.HobbyName},
		history.AboutClock: {f.Clock}, history.AboutInverse: {f.Inverse}, history.AboutMark: f.Mark, history.AboutColumn: f.Column,
	}
	for _, topic := range history.Topics {
		for _, answer := range given[topic] {
			if answers.Set(topic, answer) != nil {
				return answers, fmt.Errorf("%s cannot be %q; --help lists what it takes", flagFor(topic), answer)
			}
		}
	}
	return answers, nil
}

// settle turns a question about the file into an error that names the flags which answer it, and applies the rest of the flags.
func (f importFlags) settle(source *archive.Source) error {
	if source.Question != nil {
		return asFlags(source.Question)
	}
	for _, answer := range f.Column {
		title := answer[:strings.LastIndexByte(answer, '=')]
		if !slices.ContainsFunc(source.Columns, func(c history.Column) bool { return text.Key(c.Title) == text.Key(title) }) {
			return fmt.Errorf("--column: the file has no column %q that can be given a use", title)
		}
	}
	choices := archive.Choices{Names: map[string]string{}}
	place := func(name string) int {
		return slices.IndexFunc(source.Hobbies, func(h archive.Hobby) bool { return text.Key(h.Name) == text.Key(name) })
	}
	for _, name := range f.Skip {
		if choices.Skip = append(choices.Skip, place(name)); place(name) < 0 {
			return fmt.Errorf("--skip: the file has no hobby %q", name)
		}
	}
	for _, both := range f.Rename {
		i := len(both) - 1 // Either name may have equals signs of its own.
		for i >= 0 && (both[i] != '=' || place(both[:i]) < 0) {
			i--
		}
		if i < 0 {
			return fmt.Errorf("--rename: %q does not start with a hobby of the file and an equals sign", both)
		}
		choices.Names[source.Hobbies[place(both[:i])].Name] = both[i+1:]
	}
	return source.Choose(choices)
}

var typedAnswers = map[history.Topic]string{history.AboutFirstDate: "YYYY-MM-DD", history.AboutHobby: "NAME"}

func asFlags(q *history.Question) error {
	lines := []string{english.AboutFile(q.Message)}
	for _, choice := range q.Choices {
		var about []string
		if choice.Label != "" {
			about = append(about, english.T(choice.Label))
		}
		if choice.Example != "" && choice.Example != choice.Value {
			about = append(about, strconv.Quote(choice.Example))
		}
		lines = append(lines, strings.TrimSuffix(flagFor(q.Topic)+" "+forShell(choice.Value)+": "+strings.Join(about, ", "), ": "))
	}
	if q.Typed != "" {
		lines = append(lines, flagFor(q.Typed)+" "+typedAnswers[q.Typed])
	}
	return errors.New(strings.Join(lines, "\n"))
}

var plainWord = regexp.MustCompile(`^[\pL\pN][\pL\pN=._-]*$`)

// forShell quotes a piece of the file, so that it stays text when the line is pasted.
func forShell(s string) string {
	if plainWord.MatchString(s) {
		return s
	}
	return "'" + strings.ReplaceAll(text.Printable(s), "'", `'\''`) + "'"
}
