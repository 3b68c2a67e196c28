// Package edit keeps a form that was drawn some time ago from undoing what has been saved since.
//
// A form carries the Version of the row that it was drawn from. When it comes back, only the fields that the person
// changed are applied, and one that was also changed elsewhere is a conflict. A form that is saved again, after Back
// or an answer that was lost, is set against what it sent the last time.
package edit

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
)

// Fields is a row as a form shows it: values by the names of their fields.
type Fields map[string]string

// Version holds a form's own key, and a digest of each field that it was drawn with.
// With the empty Version, all that is sent is applied.
type Version string

// Version returns what a new form that shows the fields carries.
func (f Fields) Version() Version {
	return Version(strings.Join(append([]string{rand.Text()}, f.digests()...), " "))
}

func (f Fields) digests() (named []string) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		named = append(named, name+":"+digest(f[name]))
	}
	return named
}

// digests stands for Fields where their values are not to be kept.
type digests map[string]string

func digest(value string) string {
	sum := sha256.Sum256([]byte(value))
	return hex.EncodeToString(sum[:6])
}

// Form is a form that has come back.
type Form struct {
	Version Version
	Account int64
	SentAt  time.Time
}

// Apply sets a form against a row that tx has locked. changes passes each value through Field, and returns what is to be saved.
// If any field is in conflict, the error is a fault.Conflict.
func Apply[T any](ctx context.Context, tx *postgres.Tx, form Form, row Fields, changes func(*Merge) T) (changed T, err error) {
	m := &Merge{seen: digests{}, sent: digests{}, now: row, found: fault.Clash{Theirs: map[string]string{}}}
	if form.Version == "" {
		return changes(m), nil
	}
	for part := range strings.FieldsSeq(string(form.Version)) {
		if name, digest, isField := strings.Cut(part, ":"); isField {
			m.seen[name] = digest
		}
	}
	key := once.Of[digests](once.Lifetime, "form", fmt.Sprint(form.Account), string(form.Version))
	earlier, err := key.Result(ctx, tx, form.SentAt)
	if err != nil && !fault.Is(err, fault.NotFound) {
		return changed, err
	}
	maps.Copy(m.seen, earlier)
	maps.Copy(m.sent, earlier)
	if changed = changes(m); len(m.found.Theirs) > 0 {
		return changed, &fault.Error{Kind: fault.Conflict, Message: "error.conflict", Clash: &m.found}
	}
	return changed, key.Use(ctx, tx, form.Account, m.sent, form.SentAt)
}

// Changes is Apply for a form of one field. It reports whether the value that was sent is to be saved.
func Changes(ctx context.Context, tx *postgres.Tx, form Form, row Fields, name, sent string) (bool, error) {
	changed, err := Apply(ctx, tx, form, row, func(m *Merge) bool { return Field(m, name, &sent) != nil })
	return changed && err == nil, err
}

// Merge sets what a form sent against the row as it is now.
type Merge struct {
	seen, sent digests
	now        Fields
	found      fault.Clash
}

// Field returns a checked value that was sent, or nil if it was left out or the person did not change it.
// It compares the value as fmt prints it.
func Field[T comparable](m *Merge, name string, sent *T) *T {
	if sent == nil {
		return nil
	}
	value := fmt.Sprint(*sent)
	m.sent[name] = digest(value)
	if m.Showed(name, value) {
		m.found.Unchanged = append(m.found.Unchanged, name)
		return nil
	}
	if m.Moved(name) && m.now[name] != value {
		m.Refuse(name)
	}
	return sent
}

// Showed reports whether the form had a value in a field before the person changed anything.
func (m *Merge) Showed(name, value string) bool { return m.seen[name] == digest(value) }

// Moved reports whether a field has been changed elsewhere.
func (m *Merge) Moved(name string) bool {
	now, exists := m.now[name]
	return exists && m.seen[name] != "" && !m.Showed(name, now)
}

// Refuse makes a field a conflict, so that the person sees its new value beside their own.
func (m *Merge) Refuse(name string) {
	m.found.Theirs[name] = m.now[name]
	m.found.Unchanged = slices.DeleteFunc(m.found.Unchanged, func(other string) bool { return other == name })
}
