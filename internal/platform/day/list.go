package day

import "slices"

// List is dates, oldest first, with none twice.
type List []Date

// ListOf takes dates as plain numbers, which pgx reads much faster than an array of dates.
func ListOf(numbers []int32) List {
	list := make(List, len(numbers))
	for i, n := range numbers {
		list[i] = Date(n)
	}
	return list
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
