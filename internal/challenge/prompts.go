package challenge

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
)

var (
	// "3. Windows", "3) Windows", "Day 3: Windows", "3일차 창문", or a spreadsheet's two cells.
	// A point or a colon that a digit follows belongs to the prompt, as in "1.5 km".
	numbered = regexp.MustCompile(`(?i)^(?:day ?(\d{1,3})(?:[\s.:)–—-]+|$)|(\d{1,3})\s*(?:일\s?차|일째)[\s.:)–—-]*|#?(\d{1,3})(?:[.:](?:\s+|$)|[)\t]\s*| [–—-] )|(\d{1,3})\.(?:(\pL)))`)
	bullet   = regexp.MustCompile(`^[-*•·–](?:\s+|$)`)
)

// readPrompts reads a pasted list, with a line for each day. A number says which day a line is for, and a blank
// line among lines without numbers leaves a day free.
func readPrompts(pasted string) (prompts []string, err error) {
	if err := text.Block("prompts", &pasted, 2*MaxDays*MaxPrompt); err != nil || pasted == "" {
		return nil, err
	}
	lines := strings.Split(pasted, "\n")
	hasNumbers := slices.ContainsFunc(lines, func(line string) bool { n, _ := splitNumber(line); return n > 0 })
	if !hasNumbers && doubleSpaced(lines) {
		return nil, fault.Field("prompts", "challenge.double_spaced")
	}
	for i, line := range lines {
		if hasNumbers && text.Blank(line) {
			continue
		}
		n, prompt := splitNumber(line)
		switch n = cmp.Or(n, len(prompts)+1); {
		case n <= len(prompts):
			return nil, refuseLine(i, "challenge.prompt_out_of_order", n)
		case n > MaxDays:
			return nil, refuseLine(i, "challenge.prompt_too_late", MaxDays)
		case text.Line("prompts", &prompt, MaxPrompt) != nil:
			return nil, refuseLine(i, "challenge.prompt_too_long", MaxPrompt)
		}
		prompts = append(append(prompts, make([]string, n-1-len(prompts))...), prompt)
	}
	for len(prompts) > 0 && prompts[len(prompts)-1] == "" {
		prompts = prompts[:len(prompts)-1]
	}
	return prompts, nil
}

// splitNumber takes a bullet and the day's number off a line. The number is 0 if it has none.
func splitNumber(line string) (int, string) {
	line = bullet.ReplaceAllString(strings.TrimSpace(line), "")
	found := numbered.FindStringSubmatch(line)
	if found == nil {
		return 0, line
	}
	n, _ := strconv.Atoi(strings.Join(found[1:5], "")) // One of them is digits, and the rest are empty.
	return n, found[5] + line[len(found[0]):]
}

// doubleSpaced reports whether a blank line follows each of several prompts. That may be how they were pasted, or every other day.
func doubleSpaced(lines []string) bool {
	for i, line := range lines {
		if text.Blank(line) != (i%2 == 1) {
			return false
		}
	}
	return len(lines) > 3
}

func refuseLine(i int, message string, limit int) error {
	return &fault.Error{Kind: fault.Invalid, Field: "prompts", Message: message, Limit: limit, Mentions: fault.Mentions{Line: i + 1}}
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
