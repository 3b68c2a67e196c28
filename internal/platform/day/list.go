package day

import (
	"encoding/binary"
	"slices"
)

// List is dates, oldest first, with none twice.
type List []Date

// Gathered is an SQL aggregate of the column day, for rows that come in its order. It scans into a List.
const Gathered = `array_send(array_agg(day))`

// ListSQL is SQL for the days of the rows of a FROM clause, as a List.
func ListSQL(from string) string {
	return `array_send(ARRAY(SELECT day FROM ` + from + ` ORDER BY day))`
}

// ScanBytes implements pgtype.BytesScanner, for an array of dates as PostgreSQL sends it. Over years of them, pgx's own way costs more than the rest of a page.
// After a header, each is four bytes of length, and four that count the days since 2000 began.
func (l *List) ScanBytes(sent []byte) error {
	const header, each = 20, 8
	origin, dates := New(2000, 1, 1), sent[min(header, len(sent)):]
	*l = make(List, len(dates)/each)
	for i := range *l {
		(*l)[i] = origin + Date(int32(binary.BigEndian.Uint32(dates[each*i+4:])))
	}
	return nil
}

// Has reports whether d is in the list.
func (l List) Has(d Date) bool {
	_, found := slices.BinarySearch(l, d)
	return found
}

// Before returns how many of the dates come before d.
func (l List) Before(d Date) int {
	n, _ := slices.BinarySearch(l, d)
	return n
}

// Between returns the dates from first to last, both included.
func (l List) Between(first, last Date) List {
	l = l[l.Before(first):]
	return l[:l.Before(last+1)]
}
