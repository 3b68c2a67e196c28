// Package edit keeps a form that was drawn some time ago from undoing what has been saved since.
//
// A form carries the Version of the row that it was drawn from. When it comes back, only the fields that the person
// changed are applied, and one that was also changed elsewhere is a conflict.
package edit

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pastime/internal/platform/fault"
)

// Fields is a row as a form shows it: values by the names of their fields.
type Fields map[string]string

// Version holds a digest of each field that a form was drawn with. With the empty Version, all that is sent is applied.
type Version string

// Version returns what a form that shows the fields carries.
func (f Fields) Version() Version {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(f)) {
		parts = append(parts, name+":"+digest(f[name]))
	}
	return Version(strings.Join(parts, " "))
}

func digest(value string) string {
	sum := sha256.Sum256([]byte(value))
	return hex.EncodeToString(sum[:6])
}

func (v Version) digestOf(name string) (string, bool) {
	for part := range strings.FieldsSeq(string(v)) {
		if digest, ok := strings.CutPrefix(part, name+":"); ok {
			return digest, true
		}
	}
	return "", false
}

// Showed reports whether the form was drawn with a value in a field, so that sending it changes nothing.
func (v Version) Showed(name, value string) bool {
	seen, _ := v.digestOf(name)
	return seen == digest(value)
}

// Merge sets what a form sent against the row as it is now.
type Merge struct {
	version Version
	now     Fields
	found   fault.Clash
}

// Against starts a merge with a row that the caller has locked.
func (v Version) Against(now Fields) *Merge {
	return &Merge{version: v, now: now, found: fault.Clash{Theirs: map[string]string{}}}
}

// Field returns a checked value that was sent, or nil if it was left out or the person did not change it.
func Field[T ~string | ~int](m *Merge, name string, sent *T) *T {
	if sent == nil {
		return nil
	}
	value := fmt.Sprint(*sent)
	if m.version.Showed(name, value) {
		m.found.Unchanged = append(m.found.Unchanged, name)
		return nil
	}
	if m.Moved(name) && m.now[name] != value {
		m.Refuse(name)
	}
	return sent
}

// Moved reports whether a field has been changed since the form was drawn.
func (m *Merge) Moved(name string) bool {
	seen, shown := m.version.digestOf(name)
	now, exists := m.now[name]
	return shown && exists && seen != digest(now)
}

// Refuse makes a field a conflict, so that the person sees its new value beside their own.
func (m *Merge) Refuse(name string) {
	m.found.Theirs[name] = m.now[name]
	m.found.Unchanged = slices.DeleteFunc(m.found.Unchanged, func(other string) bool { return other == name })
}

// Err returns a fault.Conflict if any field is one. Nothing may be saved then.
func (m *Merge) Err() error {
	if len(m.found.Theirs) == 0 {
		return nil
	}
	return &fault.Error{Kind: fault.Conflict, Message: "error.conflict", Clash: &m.found}
}

// Changes is a whole merge for a form of one field. It reports whether the value that was sent is to be saved.
func (v Version) Changes(now Fields, name, sent string) (bool, error) {
	m := v.Against(now)
	changed := Field(m, name, &sent) != nil
	return changed && m.Err() == nil, m.Err()
}
