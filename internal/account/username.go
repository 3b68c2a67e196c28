package account

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
)

// The length of a username, in characters.
const (
	MinUsername = 2
	MaxUsername = 30
)

// Latin letters and whole Korean syllables only, so that no name can pass for another
// through a look-alike script or an invisible letter.
const usernameRun = `[\p{Latin}가-힣0-9_][\p{Latin}가-힣0-9_.-]*`

var usernamePattern = regexp.MustCompile(`^` + usernameRun + `$`)

// tidyUsername composes a username, which some keyboards type as separate jamo or in full width.
func tidyUsername(typed string) string { return norm.NFKC.String(strings.TrimSpace(typed)) }

// UsernameKey returns what all spellings of one username have in common.
func UsernameKey(typed string) string { return cases.Fold().String(tidyUsername(text.Mend(typed))) }

func checkUsername(username string) error {
	switch length := utf8.RuneCountInString(username); {
	case length < MinUsername:
		return fault.Limit("username", "error.too_short", MinUsername)
	case length > MaxUsername:
		return fault.Limit("username", "error.too_long", MaxUsername)
	case !usernamePattern.MatchString(username):
		return fault.Field("username", "account.bad_username")
	}
	return nil
}

// UsernameLike returns a name from elsewhere as a username, or nothing if it would not pass as one.
func UsernameLike(name string) string {
	if username := tidyUsername(name); checkUsername(username) == nil {
		return username
	}
	return ""
}
