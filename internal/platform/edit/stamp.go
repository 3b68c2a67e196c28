package edit

import (
	"crypto/rand"
	"strings"

	"pastime/internal/platform/fault"
)

// Stamp is a Version as a program gets it. It is the same for as long as the row is, has no space, and shows when it is cut short.
// It has no key of its own, as several senders may hold the same one: each use is another form.
type Stamp string

// Stamp returns that of a row.
func (f Fields) Stamp() Stamp {
	digests := strings.Join(f.digests(), ".")
	return Stamp(digest(digests) + "." + digests)
}

// Version returns the version of a form that was drawn when the stamp was. The empty Stamp gives the empty Version.
func (s Stamp) Version() (Version, error) {
	check, digests, _ := strings.Cut(string(s), ".")
	switch {
	case s == "":
		return "", nil
	case check != digest(digests):
		return "", fault.Field("version", "api.bad_version")
	}
	return Version(rand.Text() + " " + strings.ReplaceAll(digests, ".", " ")), nil
}
