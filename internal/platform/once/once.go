// Package once remembers writes that have been done, so that one that is sent again changes nothing more,
// and gets the answer that it got the first time.
package once

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// Lifetime is how long a write is usually remembered: a page may be left open, or a phone be without signal, for days.
const Lifetime = 7 * 24 * time.Hour

// Result is what a write gives: an id, or values by name.
type Result interface {
	int64 | ~map[string]string
}

// Key names one write.
type Key[R Result] struct {
	hash     [sha256.Size]byte
	lifetime time.Duration
}

// Of returns the key of the write that the parts describe. Only their hash is stored.
func Of[R Result](lifetime time.Duration, parts ...string) Key[R] {
	return Key[R]{sha256.Sum256(fmt.Appendf(nil, "%q", parts)), lifetime}
}

// Deletion returns the key with which an account deletes a thing. Anyone else's try is another write, and so learns nothing.
func Deletion(accountID int64, thing string, id int64) Key[int64] {
	return Of[int64](Lifetime, "delete", fmt.Sprint(accountID, " ", thing, " ", id))
}

// doubleSubmit is how long the same content, sent without a form's key, is taken for the same write.
const doubleSubmit = 2 * time.Minute

// Creation returns the key with which an account makes a thing. It includes the content, so a form that is
// filled in again, as after Back, makes another.
func Creation(accountID int64, thing, formKey, content string) Key[int64] {
	lifetime := Lifetime
	if formKey == "" {
		lifetime = doubleSubmit
	}
	return Of[int64](lifetime, thing, fmt.Sprint(accountID), formKey, content)
}

// Result returns what the write gave, or fault.ErrNotFound if it has not been done.
func (k Key[R]) Result(ctx context.Context, db postgres.DB, now time.Time) (R, error) {
	return postgres.Value[R](ctx, db, `SELECT result FROM used_keys WHERE key = $1 AND expires_at > $2`, k.hash[:], now)
}

// Use notes that the write was done for an account, if tx commits. It also clears away that account's expired keys.
// With an accountID of 0, the key outlasts every account.
func (k Key[R]) Use(ctx context.Context, tx *postgres.Tx, accountID int64, result R, now time.Time) error {
	return postgres.NotFound(postgres.Exec(ctx, tx, `
		WITH expired AS (
			DELETE FROM used_keys WHERE key IN (
				SELECT key FROM used_keys WHERE (account_id = $2 OR account_id IS NULL) AND expires_at <= $4 AND key <> $1 FOR UPDATE SKIP LOCKED))
		INSERT INTO used_keys VALUES ($1, nullif($2, 0), $3, $5) ON CONFLICT (key) DO UPDATE SET result = $3, expires_at = $5`,
		k.hash[:], accountID, result, now, now.Add(k.lifetime)))
}

// Do runs a write within tx, unless it has been done, and returns its result. Of two that arrive together, one waits.
func (k Key[R]) Do(ctx context.Context, tx *postgres.Tx, accountID int64, now time.Time, write func() (R, error)) (result R, err error) {
	if err := postgres.Lock(ctx, tx, fmt.Sprintf("once %x", k.hash)); err != nil {
		return result, err
	}
	if result, err = k.Result(ctx, tx, now); !fault.Is(err, fault.NotFound) {
		return result, err
	}
	if result, err = write(); err != nil {
		return result, err
	}
	return result, k.Use(ctx, tx, accountID, result, now)
}

// Delete is Do, in a transaction of its own, for a Deletion that has no result.
func Delete(ctx context.Context, db *postgres.Pool, accountID int64, thing string, id int64, now time.Time, remove func(*postgres.Tx) error) error {
	return db.InTx(ctx, func(tx *postgres.Tx) error {
		_, err := Deletion(accountID, thing, id).Do(ctx, tx, accountID, now, func() (int64, error) { return 0, remove(tx) })
		return err
	})
}
