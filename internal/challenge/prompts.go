package challenge

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
)

var (
	// "3. Windows", "3) Windows", "(3) Windows", "Day 3: Windows", "3일차 창문", or a spreadsheet's two cells.
	// A point or a colon that a digit follows belongs to the prompt, as in "1.5 km".
	numbered = regexp.MustCompile(`(?i)^(?:day ?(\d{1,3})(?:[\s.:)–—-]+|$)|(\d{1,3})\s*(?:일\s?차|일째|일\s*:)[\s.:)–—-]*|[#(]?(\d{1,3})(?:[.:](?:\s+|$)|[)\t]\s*| [–—-] )|(\d{1,3})\.(\D))`)
	bullet   = regexp.MustCompile(`^(?:[-*–](?:\s+|$)|[•·]\s*)(?:\[ \]\s*)?`)

	span         = regexp.MustCompile(`(?i)^(?:days? ?\d+[–~-]\d|\d+[–~-]\d+(?:[.:)]\s|일))`) // "Days 1-3: Hands"
	numberWithin = regexp.MustCompile(`(?i)\s(?:day ?)?(\d{1,3})(?:[.:)] ?\pL|일\s?차)`)

	// "Oct 3", "3 Oct", "10월 3일", "10/3" or "2026-10-03"; and a number that no mark sets off, as in "3 Windows".
	date       = regexp.MustCompile(`(?i)^(?:` + month + ` \d{1,2}(?:\b|st|nd|rd|th)|\d{1,2}(?:st|nd|rd|th)? ` + month + `(?:\PL|$)|\d{1,2}월 ?\d{1,2}일|\d{1,2}/\d{1,2}\b|\d{4}-\d\d-\d\d)`)
	bareNumber = regexp.MustCompile(`^#?(\d{1,3})일?[\s,-]`)
)

const month = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?`

// line is one of a pasted list.
type line struct {
	place  int // in the list, from 1
	day    int // 0 if it names none
	prompt string
}

// readPrompts reads a pasted list, with a line for each day. Either each says which day it is for, or they go in
// order and a blank one leaves a day free.
func readPrompts(pasted string) (prompts []string, err error) {
	if err := text.Block("prompts", &pasted, 2*MaxDays*MaxPrompt); err != nil || pasted == "" {
		return nil, err
	}
	lines, err := datedLines(pasted)
	if err != nil {
		return nil, err
	}
	for _, l := range lines {
		switch {
		case l.day <= len(prompts):
			return nil, l.refuse("challenge.prompt_out_of_order", l.day)
		case l.day > MaxDays:
			return nil, l.refuse("challenge.prompt_too_late", MaxDays)
		case l.holdsSeveral():
			return nil, l.refuse("challenge.prompt_of_several", 0)
		case text.Line("prompts", &l.prompt, MaxPrompt) != nil:
			return nil, l.refuse("challenge.prompt_too_long", MaxPrompt)
		}
		prompts = append(append(prompts, make([]string, l.day-1-len(prompts))...), l.prompt)
	}
	for len(prompts) > 0 && prompts[len(prompts)-1] == "" {
		prompts = prompts[:len(prompts)-1]
	}
	return prompts, nil
}

// datedLines gives each line its day. A line that is only a number, as "Day 3" is, heads the one after it.
func datedLines(pasted string) (dated []line, err error) {
	var lines []line
	for i, typed := range strings.Split(pasted, "\n") {
		n, prompt := splitNumber(typed)
		if lines = append(lines, line{i + 1, n, prompt}); span.MatchString(strings.TrimSpace(typed)) {
			return nil, lines[i].refuse("challenge.prompt_of_several", 0)
		}
	}
	inOrder := !slices.ContainsFunc(lines, func(l line) bool { return l.day > 0 })
	if inOrder && doubleSpaced(lines) {
		return nil, fault.Field("prompts", "challenge.double_spaced")
	}
	if inOrder && mayNameDays(lines) {
		return nil, fault.Field("prompts", "challenge.unclear_days")
	}
	for _, l := range lines {
		switch last := len(dated) - 1; {
		case inOrder:
			dated = append(dated, line{l.place, l.place, l.prompt})
		case l.day > 0:
			dated = append(dated, l)
		case text.Blank(l.prompt):
		case last >= 0 && dated[last].prompt == "":
			dated[last].prompt = l.prompt
		default:
			return nil, l.refuse("challenge.prompt_unnumbered", 0)
		}
	}
	return dated, nil
}

// splitNumber takes a bullet and the day's number off a line. The number is 0 if it has none.
func splitNumber(typed string) (int, string) {
	typed = bullet.ReplaceAllString(strings.TrimSpace(typed), "")
	found := numbered.FindStringSubmatch(typed)
	if found == nil {
		return 0, typed
	}
	n, _ := strconv.Atoi(strings.Join(found[1:5], "")) // One of them is digits, and the rest are empty.
	return n, found[5] + typed[len(found[0]):]
}

// doubleSpaced reports whether a blank line follows each of several prompts. That may be how they were pasted, or every other day.
func doubleSpaced(lines []line) bool {
	return len(lines) > 3 && !slices.ContainsFunc(lines, func(l line) bool { return text.Blank(l.prompt) != (l.place%2 == 0) })
}

// mayNameDays reports whether several lines start with a date, or with bare numbers from 1 on. Those may be their days, or a part of their prompts.
func mayNameDays(lines []line) bool {
	var dates int
	var numbers []string
	for _, l := range lines {
		if date.MatchString(l.prompt) {
			dates++
		} else if found := bareNumber.FindStringSubmatch(l.prompt); found != nil {
			numbers = append(numbers, found[1])
		}
	}
	return dates > 1 || len(numbers) > 1 && strings.TrimLeft(numbers[0], "0") == "1" && 2*len(numbers) > len(lines)
}

// holdsSeveral reports whether a line has more columns, or runs on into a later day's prompt, which would then show early.
func (l line) holdsSeveral() bool {
	return strings.Contains(l.prompt, "\t") || slices.ContainsFunc(numberWithin.FindAllStringSubmatch(l.prompt, -1), func(found []string) bool {
		n, _ := strconv.Atoi(found[1]) // It is digits.
		return n > l.day
	})
}

func (l line) refuse(message string, limit int) error {
	return &fault.Error{Kind: fault.Invalid, Field: "prompts", Message: message, Limit: limit, Mentions: fault.Mentions{Line: l.place}}
}

// writePrompts numbers each line, so that readPrompts gives the same back.
func writePrompts(prompts []string) string {
	var lines []string
	for i, prompt := range prompts {
		if prompt != "" {
			lines = append(lines, fmt.Sprint(i+1, ". ", prompt))
		}
	}
	return strings.Join(lines, "\n")
}
