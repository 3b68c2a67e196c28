package ui

import (
	"net/url"

	"pastime/internal/comment"
	"pastime/internal/platform/day"
)

// Addresses of the pages about other people.
const (
	NotificationsPath = "/notifications"
	SwitchesPath      = "/settings/notifications"
	BlocksPath        = "/settings/blocks"
	ReportsPath       = "/settings/reports"
	BookmarksPath     = "/bookmarks"
)

// Addresses of the pages that tie an account to other tools.
const (
	TokensPath   = "/settings/tokens"
	CalendarPath = "/settings/calendar"
	WebhooksPath = "/settings/webhooks"
)

// AboutPath is the address at which the site says what it is, and gives its rules.
const AboutPath = "/about"

// AsidePath is the address of what stands beside the dashboard on a wide screen.
const AsidePath = "/today/aside"

// ReminderPath returns the address of a hobby's reminder.
func ReminderPath(hobbyID int64) string { return HobbyPath(hobbyID) + "/reminder" }

// FollowID returns the id of an account's follow button within a page.
func FollowID(accountID int64) string { return "follow-" + Number(accountID) }

// CommentPath returns the address that leads to a comment.
func CommentPath(id int64) string { return "/comments/" + Number(id) }

// CommentID returns the id of a comment within a page.
func CommentID(id int64) string { return "comment-" + Number(id) }

// CommentPlace returns the address of a comment within its record's pages.
func CommentPlace(place comment.Place) string {
	if place.At.ID == 0 {
		return RecordPath(place.RecordID)
	}
	return Query(RecordPath(place.RecordID), "after", place.After.String()) + "#" + CommentID(place.At.ID)
}

// NextPagePath returns the address of a list's next page, or nothing for a cursor of 0.
func NextPagePath(path, name string, cursor int64) string {
	if cursor == 0 {
		return ""
	}
	return Query(path, name, Number(cursor))
}

// HobbyPath returns the address of a hobby.
func HobbyPath(id int64) string { return "/hobbies/" + Number(id) }

// DayPath returns the address at which a day of a hobby is recorded.
func DayPath(hobbyID int64, d day.Date) string { return HobbyPath(hobbyID) + "/days/" + d.String() }

// RecordPath returns the address of a record.
func RecordPath(id int64) string { return "/records/" + Number(id) }

// PersonPath returns the address of a profile.
func PersonPath(username string) string { return "/people/" + url.PathEscape(username) }

// LoginPath returns the address of the sign-in page that leads on to next.
func LoginPath(next string) string { return WithNext("/login", next) }

// WithNext returns an address whose form leads on to next.
func WithNext(path, next string) string {
	if next == "/" {
		next = ""
	}
	return Query(path, "next", next)
}

// Query returns an address with pairs of names and values. Empty values are left out.
func Query(path string, pairs ...string) string {
	query := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			query.Set(pairs[i], pairs[i+1])
		}
	}
	if len(query) == 0 {
		return path
	}
	return path + "?" + query.Encode()
}

// UnsubscribePath returns the address at which a mail's reader stops reminders by mail.
func UnsubscribePath(token string) string { return "/unsubscribe/" + token }

// DiaryPath returns the address of a hobby's diary.
func DiaryPath(hobbyID int64) string { return HobbyPath(hobbyID) + "/diary" }

// TimerPath returns the address of a hobby's timer.
func TimerPath(hobbyID int64) string { return HobbyPath(hobbyID) + "/timer" }

// SlidePath returns the address of the page that shows a photo large.
func SlidePath(photoID int64) string { return photoPath(photoID) + "/large" }

// ReviewPath returns the address of the review of a month or a year.
func ReviewPath(period day.Range) string {
	if period == day.YearOf(period.First) {
		return "/review/" + Number(period.First.Year())
	}
	return "/review/" + MonthValue(period.First)
}

// MonthValue writes the month that holds d as an address has it.
func MonthValue(d day.Date) string { return d.Time().Format("2006-01") }

// SharePath returns the address of the picture of what is at path: a record, a hobby's board or a review.
func SharePath(path string) string { return path + "/share" }

// ShareCardPath returns the address of the picture of a hobby card.
func ShareCardPath(hobbyID int64, days int) string {
	return SharePath(HobbyPath(hobbyID) + "/cards/" + Number(days))
}

// SecurityPath is the page with the viewer's ways in and devices.
const SecurityPath = "/settings/account"

// PushPath is the page with the devices that take the viewer's pushes.
const PushPath = "/settings/push"

// ProofPath is where the viewer confirms who they are, before going on to next.
func ProofPath(next string) string { return WithNext("/settings/proof", next) }

// The pages that list clubs, and people to follow.
const (
	ClubsPath  = "/clubs"
	PeoplePath = "/people"
)

// ClubPath returns the address of a club.
func ClubPath(id int64) string { return ClubsPath + "/" + Number(id) }

// ChallengePath returns the address of a challenge.
func ChallengePath(id int64) string { return "/challenges/" + Number(id) }

// JoinPath returns the address of a club's link.
func JoinPath(token string) string { return "/join/" + url.PathEscape(token) }
