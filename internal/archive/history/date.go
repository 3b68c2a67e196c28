package history

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"pastime/internal/platform/day"
)

// noDate is the reading of a text that is no date.
const noDate day.Date = math.MinInt32

// readings is the date that a text means in each of DateOrders.
type readings [len(DateOrders)]day.Date

func certain(d day.Date) readings { return readings{d, d, d} }

var (
	// A word in another script after the time is its am or pm.
	timeOfDay = regexp.MustCompile(`[ t]\d{1,2}:\d\d[\d:.]* ?([ap]\.? ?m\.?|uhr|[^\x00-\x7f]+(\.[^\x00-\x7f]+)?\.?)? ?\(?(z|utc|gmt|[a-z]{1,3}t)?([+-][\d:]+)?\)?$`)
	untilTime = regexp.MustCompile(` *→ *\d{1,2}:\d\d.*`) // as Notion writes when something ends
	serial    = regexp.MustCompile(`^(\d{5})([.,]\d+)?$`)
	dateWord  = regexp.MustCompile(`\d+|\pL+`)

	// Spreadsheets count days from here.
	serialZero = day.New(1899, 12, 30)
)

// parseDate reads a date as it is written: a time of day or a zone after it changes nothing.
func parseDate(s string) readings {
	if d, err := day.Parse(s); err == nil {
		return certain(d)
	}
	s = strings.ToLower(plainDigits(s))
	if strings.Contains(s, ":") {
		s = untilTime.ReplaceAllString(halfOfDay.Replace(s), "")
		if s = timeOfDay.ReplaceAllString(s, ""); strings.Contains(s, ":") {
			return certain(noDate)
		}
	}
	if match := serial.FindStringSubmatch(s); match != nil {
		return certain(serialZero + day.Date(atoi(match[1])))
	}
	var numbers []string
	var month string
	for _, word := range dateWord.FindAllString(s, -1) {
		switch {
		case word[0] <= '9':
			numbers = append(numbers, word)
		case fillers[word]:
		case month == "" && monthNumber(word) != "":
			month = monthNumber(word)
		default:
			return certain(noDate)
		}
	}
	return arrange(numbers, month, strings.ContainsAny(s, "년年"))
}

// arrange makes dates of the numbers in a text, and of its month if that was a word.
func arrange(n []string, month string, yearMarked bool) readings {
	switch {
	case month != "" && len(n) == 2 && len(n[0]) == 4:
		return certain(dateOf(n[0], month, n[1]))
	case month != "" && len(n) == 2:
		return certain(dateOf(n[1], month, n[0]))
	case month == "" && len(n) == 1 && len(n[0]) == len("20060102"):
		return certain(dateOf(n[0][:4], n[0][4:6], n[0][6:]))
	case month != "" || len(n) != 3:
		return certain(noDate)
	case len(n[0]) == 4 || yearMarked:
		return certain(dateOf(n[0], n[1], n[2]))
	}
	return readings{dateOf(n[2], n[1], n[0]), dateOf(n[2], n[0], n[1]), dateOf(n[0], n[1], n[2])}
}

// dateOf returns noDate unless the calendar has the day. Two-digit years run from 1969 to 2068.
func dateOf(year, month, dayOfMonth string) day.Date {
	layout := "2006 1 2"
	if len(year) == 2 {
		layout = "06 1 2"
	}
	t, err := time.Parse(layout, year+" "+month+" "+dayOfMonth)
	if err != nil {
		return noDate
	}
	return day.Of(t)
}

// leapYear stands in for a year that is not written, as it has every day.
const leapYear = "2000"

// parseShortDate reads a date without a year, as 3/14 and 14 Mar are, into the leapYear.
func parseShortDate(s string) readings {
	if s = plainDigits(s); strings.ContainsAny(s, "월月") {
		return parseDate(leapYear + "년 " + s)
	}
	dates := parseDate(s + " " + leapYear)
	for order, date := range dates {
		if date != noDate && strconv.Itoa(date.Year()) != leapYear || strings.Contains(s, leapYear) {
			dates[order] = noDate
		}
	}
	return dates
}

var (
	clockTime = regexp.MustCompile(`(?:^|\D)(\d{1,2}):(\d\d)(?::(\d\d))?`)
	morning   = regexp.MustCompile(`\d ?a\.? ?m|오전|午前|上午`)
	afternoon = regexp.MustCompile(`\d ?p\.? ?m|오후|午後|下午`)
	offset    = regexp.MustCompile(`:\d\d(?:\.\d+)? ?(?:utc|gmt)?([+-]\d\d):?(\d\d)$`)
)

// parseTime returns how long after a date's midnight in UTC the time that follows it is.
func parseTime(s string) (since time.Duration, ok bool) {
	s = strings.ToLower(plainDigits(s))
	clock := clockTime.FindStringSubmatch(s)
	if clock == nil {
		return 0, false
	}
	hour := atoi(clock[1])
	if afternoon.MatchString(s) {
		hour = hour%12 + 12
	} else if morning.MatchString(s) {
		hour %= 12
	}
	since = time.Duration(hour)*time.Hour + time.Duration(atoi(clock[2]))*time.Minute + time.Duration(atoi(clock[3]))*time.Second
	if zone := offset.FindStringSubmatch(s); zone != nil {
		ahead, _ := time.ParseDuration(zone[1] + "h" + zone[2] + "m") // The pattern allows nothing else.
		since -= ahead
	}
	return since, true
}

// atoi reads digits that a pattern has matched. None are 0.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
