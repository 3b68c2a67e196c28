package webhook

import (
	"context"
	"fmt"
	"time"

	"pastime/internal/platform/postgres"
)

const ownWebhooks = `
	SELECT id, account_id, url, format, events, enabled, secret, created_at,
		coalesce((SELECT outcome FROM webhook_deliveries WHERE webhook_id = w.id AND outcome NOT IN ('', 'skipped') ORDER BY id DESC LIMIT 1), '')
	FROM webhooks w WHERE account_id = $1`

func selectWebhooks(ctx context.Context, db postgres.DB, owner int64) ([]Webhook, error) {
	return postgres.Rows[Webhook](ctx, db, ownWebhooks+` ORDER BY id`, owner)
}

func selectWebhook(ctx context.Context, db postgres.DB, owner, id int64) (Webhook, error) {
	return postgres.Row[Webhook](ctx, db, ownWebhooks+` AND id = $2`, owner, id)
}

func insertWebhook(ctx context.Context, db postgres.DB, w Webhook) (int64, error) {
	return postgres.Value[int64](ctx, db, `
		INSERT INTO webhooks (account_id, url, format, events, secret, created_at) VALUES ($1, $2, $3, $4, $5, $6) RETURNING id`,
		w.AccountID, w.URL, w.Format, w.Events, w.Key, w.CreatedAt)
}

func updateWebhook(ctx context.Context, db postgres.DB, w Webhook) error {
	return postgres.ExecOne(ctx, db, `UPDATE webhooks SET url = $2, format = $3, events = $4, enabled = $5 WHERE id = $1`,
		w.ID, w.URL, w.Format, w.Events, w.Enabled)
}

// disable leaves alone a webhook that has been given another address meanwhile.
func disable(ctx context.Context, db postgres.DB, w Webhook) error {
	return postgres.Exec(ctx, db, `UPDATE webhooks SET enabled = false WHERE id = $1 AND url = $2`, w.ID, w.URL)
}

func disableAll(ctx context.Context, tx *postgres.Tx, owner int64) error {
	return postgres.Exec(ctx, tx, `UPDATE webhooks SET enabled = false WHERE account_id = $1`, owner)
}

func deleteWebhook(ctx context.Context, db postgres.DB, owner, id int64) error {
	return postgres.ExecOne(ctx, db, `DELETE FROM webhooks WHERE account_id = $1 AND id = $2`, owner, id)
}

// listener is a webhook that is on, with what wording an event takes of its owner.
type listener struct {
	ID                 int64
	Events             []Type
	Username, Language string
}

// selectListeners keeps them from being deleted until tx ends, which would otherwise fail the write that they listen to.
func selectListeners(ctx context.Context, tx *postgres.Tx, owner int64) ([]listener, error) {
	return postgres.Rows[listener](ctx, tx, `
		SELECT w.id, w.events, a.username, a.language FROM webhooks w JOIN accounts a ON a.id = w.account_id
		WHERE w.account_id = $1 AND w.enabled ORDER BY w.id FOR KEY SHARE OF w`, owner)
}

// countStickers has days that are recorded at the same moment take turns, so that each gets a number of its own.
func countStickers(ctx context.Context, tx *postgres.Tx, hobbyID int64) (int, error) {
	if err := postgres.Lock(ctx, tx, fmt.Sprint("stickers of ", hobbyID)); err != nil {
		return 0, err
	}
	return postgres.Value[int](ctx, tx, `SELECT count(*) FROM records WHERE hobby_id = $1`, hobbyID)
}

const deliveryColumns = `id, webhook_id, message_id::text, event, tries, outcome, status, next_at`

// insertDelivery gives fault.ErrNotFound for an event that the webhook has had.
func insertDelivery(ctx context.Context, db postgres.DB, webhookID int64, e Event, firstTry *time.Time) (Delivery, error) {
	return postgres.Row[Delivery](ctx, db, `
		INSERT INTO webhook_deliveries (webhook_id, hobby_id, topic, event, created_at, next_at) VALUES ($1, nullif($2::bigint, 0), $3, $4, $5, $6)
		ON CONFLICT DO NOTHING RETURNING `+deliveryColumns, webhookID, e.Data.Hobby.ID, e.topic(), e, e.At, firstTry)
}

func selectActive(ctx context.Context, db postgres.DB, accountID int64) (bool, error) {
	return postgres.Value[bool](ctx, db, `SELECT status = 'active' FROM accounts WHERE id = $1`, accountID)
}

// selectSender returns the account of a delivery.
func selectSender(ctx context.Context, db postgres.DB, id int64) (int64, error) {
	return postgres.Value[int64](ctx, db, `SELECT account_id FROM webhook_deliveries d JOIN webhooks w ON w.id = d.webhook_id WHERE d.id = $1`, id)
}

func selectDelivery(ctx context.Context, db postgres.DB, id int64) (Delivery, error) {
	return postgres.Row[Delivery](ctx, db, `SELECT `+deliveryColumns+` FROM webhook_deliveries WHERE id = $1`, id)
}

func selectDeliveries(ctx context.Context, db postgres.DB, webhookID int64, limit int) ([]Delivery, error) {
	return postgres.Rows[Delivery](ctx, db, `SELECT `+deliveryColumns+` FROM webhook_deliveries WHERE webhook_id = $1 ORDER BY id DESC LIMIT $2`, webhookID, limit)
}

func updateDelivery(ctx context.Context, db postgres.DB, d Delivery) error {
	return postgres.Exec(ctx, db, `UPDATE webhook_deliveries SET tries = $2, outcome = $3, status = $4, next_at = $5 WHERE id = $1`,
		d.ID, d.Tries, d.Outcome, d.Status, d.NextAt)
}

func deleteOld(ctx context.Context, db postgres.DB, before time.Time) error {
	return postgres.Exec(ctx, db, `DELETE FROM webhook_deliveries WHERE created_at < $1`, before)
}
