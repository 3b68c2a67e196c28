// Package connections draws the pages for tokens, the calendar feed and webhooks, and words what the last two send.
package connections
