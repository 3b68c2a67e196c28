// Package clubs draws clubs and their challenges.
package clubs
