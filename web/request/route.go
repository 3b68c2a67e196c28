package request

import (
	"net/http"
	"time"
)

// Access says who may use a route.
type Access int

// The zero Access is the narrowest that ordinary people have.
const (
	Members Access = iota // those who are signed in
	Readers               // anyone may read, unless the site is for members only; writing takes an account
	Anyone
	Admins // for everyone else it does not exist
)

// UploadTimeout is the Timeout of a route that takes photos. A hundred megabytes from a phone take a while.
const UploadTimeout = 10 * time.Minute

// How many of one account's writes a process works on at once, and how many more may wait. Each may hold
// a slot and a connection for minutes, behind the account's own import or photos.
const (
	WritesAtOnce  = 8
	WritesWaiting = 32
)

// Route is a path and the handlers of its methods.
type Route struct {
	Path                   string
	Access                 Access
	Get, Post, Put, Delete Handler
	List                   bool          // it grows as it is scrolled, so Back must be able to return to a copy
	Upload                 Upload        // the files that a write may carry
	Timeout                time.Duration // how long a request may take, if not the usual
	// Slow, if set, reports whether a request may wait for the model or another service. Such requests have slots of their own, so that
	// a slow one does not crowd the pages out, and they take none of their account's turns to write.
	Slow func(*http.Request) bool
}

// Always is a Slow for routes that always are.
func Always(*http.Request) bool { return true }

// IsSlow is Slow for any route.
func (route Route) IsSlow(r *http.Request) bool { return route.Slow != nil && route.Slow(r) }

// Handler returns the handler of a method, or nil.
func (route Route) Handler(method string) Handler {
	switch method {
	case http.MethodGet, http.MethodHead:
		return route.Get
	case http.MethodPost:
		return route.Post
	case http.MethodPut:
		return route.Put
	case http.MethodDelete:
		return route.Delete
	}
	return nil
}

// Methods lists the methods that the route answers. A form can only POST, so that stands for any write.
func (route Route) Methods() (methods []string) {
	for _, method := range []string{http.MethodGet, http.MethodHead, http.MethodPut, http.MethodDelete} {
		if route.Handler(method) != nil {
			methods = append(methods, method)
		}
	}
	if route.Post != nil || route.Put != nil || route.Delete != nil {
		methods = append(methods, http.MethodPost)
	}
	return methods
}
