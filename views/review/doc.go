// Package review draws the review of a month or a year.
package review
