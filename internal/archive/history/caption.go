package history

import (
	"cmp"
	"regexp"
	"strings"
)

// caption is the year and the month that a sheet's name or titles give its dates. Either may be 0.
type caption struct{ year, month int }

var (
	captionYear  = regexp.MustCompile(`(?:^|\D)((?:19|20)\d\d)(?:\D|$)`)
	captionMonth = regexp.MustCompile(`(?:^|\D)(\d{1,2}) ?[월月]|^\d{4}[-./ ]+(\d{1,2})\.?$|^(\d{1,2})[-./]\d{4}$`)
)

// with returns the caption as a title changes it. One that names several years or months, or a day, names none.
func (c caption) with(title string) caption {
	title = strings.ToLower(plainDigits(title))
	if date := parseDate(title)[0]; date != noDate && !serial.MatchString(title) {
		if date == date.Month(0) { // A workbook's "March 2026" is its first day.
			return caption{date.Year(), int(date.Time().Month())}
		}
		return c
	}
	var months, years []int
	words := dateWord.FindAllString(title, -1)
	for _, word := range words {
		// Among other words, "may", "out" and "set" are no months.
		if month := atoi(monthNumber(word)); month > 0 && (len(words) == 1 || len(word) > len("mar") || len(words) == 2 && captionYear.MatchString(title)) {
			months = append(months, month)
		} else if captionYear.MatchString(word) {
			years = append(years, atoi(word))
		}
	}
	for _, match := range captionMonth.FindAllStringSubmatch(title, -1) {
		months = append(months, atoi(match[1]+match[2]+match[3]))
	}
	if len(months) == 1 && months[0] >= 1 && months[0] <= 12 && !strings.Contains(title, "=") {
		if months[0] < c.month && c.year != 0 {
			c.year++
		}
		c.month = months[0]
	}
	if len(years) == 1 {
		c.year = years[0]
	}
	return c
}

func (c caption) withAll(titles []string) caption {
	for _, title := range titles {
		if title != "" {
			c = c.with(title)
		}
	}
	return c
}

// captionOf reads a sheet's name, and some rows above its dates.
func captionOf(t *table, above []sampled) (c caption) {
	if t.sheet != nil {
		c = c.with(t.sheet.name)
	}
	for _, row := range above {
		for _, title := range row.cells {
			found := caption{}.with(title)
			c.year, c.month = cmp.Or(c.year, found.year), cmp.Or(c.month, found.month)
		}
	}
	return c
}
