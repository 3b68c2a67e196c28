package request

import (
	"net/http"
	"strconv"
	"strings"
)

// These cookies carry word from a write to the page that it leads to.
const (
	noticeCookie = "pastime_notice"
	earnedCookie = "pastime_earned"
	wordSeconds  = 60
)

// Notice has the next whole page say what this request did. The message's id starts with "notice.".
func (r *Request) Notice(id string) { r.setWord(noticeCookie, id, wordSeconds) }

func (r *Request) takeNotice() {
	cookie, err := r.HTTP.Cookie(noticeCookie)
	if err != nil || r.Partial() {
		return
	}
	if strings.HasPrefix(cookie.Value, "notice.") && r.View.Has(cookie.Value) {
		r.View.Notice = cookie.Value
	}
	r.setWord(noticeCookie, "", -1)
}

// Earned has the next page that shows a new record land its sticker.
func (r *Request) Earned(recordID int64) {
	r.setWord(earnedCookie, strconv.FormatInt(recordID, 10), wordSeconds)
}

// TakeEarned reports, once, whether a record is the one that Earned named.
func (r *Request) TakeEarned(recordID int64) bool {
	cookie, err := r.HTTP.Cookie(earnedCookie)
	if err != nil || recordID == 0 || id(cookie.Value) != recordID {
		return false
	}
	r.setWord(earnedCookie, "", -1)
	return true
}

func (r *Request) setWord(name, value string, seconds int) {
	http.SetCookie(r.Response, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
}
