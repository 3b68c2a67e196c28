package coach

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// MaxDeclined is how many declined ideas a hobby remembers. Past that, the oldest is forgotten.
const MaxDeclined = 5000

// Decline takes an idea off today's list, and keeps it from being offered for its hobby again.
func (s *Service) Decline(ctx context.Context, viewer account.Viewer, hobbyID, ideaID int64) (err error) {
	defer fault.Wrap(&err, "decline an idea")
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		if _, err := hobby.Hold(ctx, tx, viewer, hobbyID); err != nil {
			return err
		}
		idea, err := selectIdea(ctx, tx, hobbyID, ideaID)
		if err != nil {
			return err
		}
		return AddDeclined(ctx, tx, hobbyID, idea.Activity)
	})
}

// AddDeclined adds checked lines to those that a held hobby is never offered.
func AddDeclined(ctx context.Context, tx *postgres.Tx, hobbyID int64, lines ...string) error {
	err := postgres.Exec(ctx, tx, `INSERT INTO declined_ideas (hobby_id, activity) SELECT $1, unnest($2::text[]) ON CONFLICT DO NOTHING`, hobbyID, lines)
	if err != nil {
		return err
	}
	return postgres.Exec(ctx, tx, `
		DELETE FROM declined_ideas WHERE id IN (SELECT id FROM declined_ideas WHERE hobby_id = $1 ORDER BY id DESC OFFSET $2)`, hobbyID, MaxDeclined)
}

// RemoveDeclined lets some of a hobby's declined ideas be offered again.
func RemoveDeclined(ctx context.Context, tx *postgres.Tx, hobbyID int64, ids []int64) error {
	return postgres.Exec(ctx, tx, `DELETE FROM declined_ideas WHERE hobby_id = $1 AND id = ANY($2)`, hobbyID, ids)
}
