package push

import (
	"context"
	"time"

	"pastime/internal/notification"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/session"
)

type keys struct{ Private, Public string }

func selectKeys(ctx context.Context, db postgres.DB) (keys, error) {
	return postgres.Row[keys](ctx, db, `SELECT private_key, public_key FROM push_keys`)
}

// insertKeys returns those that are stored afterwards.
func insertKeys(ctx context.Context, db postgres.DB, k keys) (keys, error) {
	return postgres.Row[keys](ctx, db, `
		INSERT INTO push_keys (private_key, public_key) VALUES ($1, $2) ON CONFLICT (singleton) DO UPDATE SET singleton = true
		RETURNING private_key, public_key`, k.Private, k.Public)
}

// live selects the subscriptions of $1 whose devices are still signed in at $2.
const live = `FROM push_subscriptions s JOIN devices d ON d.id = s.device_id WHERE s.account_id = $1 AND d.refreshed_at + d.lifetime > $2`

func selectSubscriptions(ctx context.Context, db postgres.DB, account int64, now time.Time) ([]Subscription, error) {
	return postgres.Rows[Subscription](ctx, db, `SELECT s.id, d.id, d.label, s.created_at `+live+` ORDER BY s.id`, account, now)
}

func selectSubscribed(ctx context.Context, db postgres.DB, among []int64) ([]int64, error) {
	return postgres.Values[int64](ctx, db, `SELECT DISTINCT account_id FROM push_subscriptions WHERE account_id = ANY($1)`, among)
}

// target is a subscription, to be sent to.
type target struct {
	ID, Account int64
	Address
}

func selectAddress(ctx context.Context, db postgres.DB, account, id int64, now time.Time) (target, error) {
	return postgres.Row[target](ctx, db, `SELECT s.id, s.account_id, s.endpoint, s.p256dh, s.auth `+live+` AND s.id = $3`, account, now, id)
}

func upsertSubscription(ctx context.Context, db postgres.DB, who session.Identity, a Address, now time.Time) (int64, error) {
	id, err := postgres.Value[int64](ctx, db, `
		INSERT INTO push_subscriptions (account_id, device_id, endpoint, p256dh, auth, created_at) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (endpoint) DO UPDATE SET account_id = $1, device_id = $2, p256dh = $4, auth = $5, created_at = $6 RETURNING id`,
		who.Account, who.Device, a.Endpoint, a.P256dh, a.Auth, now)
	return id, postgres.NotFound(err)
}

// deleteOutdated keeps a new subscription and the latest others, less those of the same device if it replaces them.
func deleteOutdated(ctx context.Context, db postgres.DB, who session.Identity, keep int64, replace bool) error {
	return postgres.Exec(ctx, db, `
		DELETE FROM push_subscriptions WHERE account_id = $1 AND id <> $3 AND ($4 AND device_id = $2 OR id IN (
			SELECT id FROM push_subscriptions WHERE account_id = $1 AND id <> $3 ORDER BY created_at DESC, id DESC OFFSET $5))`,
		who.Account, who.Device, keep, replace, MaxSubscriptions-1)
}

func deleteSubscription(ctx context.Context, db postgres.DB, account, id int64) error {
	return postgres.ExecOne(ctx, db, `DELETE FROM push_subscriptions WHERE account_id = $1 AND id = $2`, account, id)
}

func selectPreferences(ctx context.Context, db postgres.DB, account int64) (Preferences, error) {
	p, err := postgres.Row[Preferences](ctx, db, `SELECT muted, quiet_from, quiet_until FROM push_preferences WHERE account_id = $1`, account)
	if fault.Is(err, fault.NotFound) {
		return Preferences{QuietUntil: UsualQuietUntil}, nil
	}
	return p, err
}

func upsertPreferences(ctx context.Context, db postgres.DB, account int64, p Preferences) error {
	return postgres.NotFound(postgres.Exec(ctx, db, `
		INSERT INTO push_preferences VALUES ($1, $2, $3, $4) ON CONFLICT (account_id) DO UPDATE SET muted = $2, quiet_from = $3, quiet_until = $4`,
		account, p.Muted, p.QuietFrom, p.QuietUntil))
}

// claimTurn gives fault.ErrNotFound if the entry has a turn that is still to come. It also clears away the account's old turns.
func claimTurn(ctx context.Context, db postgres.DB, e notification.Event, now time.Time) (time.Time, error) {
	turn, err := postgres.Value[time.Time](ctx, db, `
		WITH old AS (
			DELETE FROM push_turns WHERE account_id = $1 AND tag IN (
				SELECT tag FROM push_turns WHERE account_id = $1 AND tag <> $2 AND at < $5 FOR UPDATE SKIP LOCKED))
		INSERT INTO push_turns AS t VALUES ($1, $2, $3)
		ON CONFLICT (account_id, tag) DO UPDATE SET at = greatest($3, t.at + $4) WHERE t.at <= $3 RETURNING at`,
		e.To, e.Tag(), now, gapOf(e), now.Add(-OfUse))
	return turn, postgres.NotFound(err)
}

func isLatestTurn(ctx context.Context, db postgres.DB, e notification.Event, turn time.Time) (bool, error) {
	return postgres.Value[bool](ctx, db, `SELECT NOT EXISTS (SELECT FROM push_turns WHERE account_id = $1 AND tag = $2 AND at > $3)`, e.To, e.Tag(), turn)
}
