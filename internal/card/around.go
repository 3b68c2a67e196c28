package card

import (
	"context"
	"slices"

	"pastime/internal/account"
	"pastime/internal/photo"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// Around is what a record's page shows beside its card.
type Around struct {
	Earlier, Later Neighbour
	Bookmarked     bool
}

// Neighbour is the nearest record of the same hobby that the viewer may see. Its ID is 0 if there is none.
type Neighbour struct {
	ID  int64
	Day day.Date
}

// Around reads it in one statement, as a record's page is opened often.
func (s *Service) Around(ctx context.Context, viewer account.Viewer, c Card) (_ Around, err error) {
	defer fault.Wrap(&err, "read what stands around a record")
	type row struct {
		Earlier, Later []int64
		Bookmarked     bool
	}
	found, err := postgres.Row[row](ctx, s.db.Batched(), `
		SELECT (SELECT ARRAY[id, day - date 'epoch'] FROM `+walk(`day < $3`, `DESC`)+` ORDER BY day DESC LIMIT 1),
			(SELECT ARRAY[id, day - date 'epoch'] FROM `+walk(`day > $3`, `ASC`)+` ORDER BY day LIMIT 1),
			EXISTS (SELECT FROM bookmarks WHERE account_id = $1 AND record_id = $4)`, viewer.ID, c.HobbyID, c.Day, c.ID)
	return Around{neighbour(found.Earlier), neighbour(found.Later), found.Bookmarked}, err
}

func neighbour(pair []int64) Neighbour {
	if pair == nil {
		return Neighbour{}
	}
	return Neighbour{pair[0], day.Date(pair[1])}
}

// Slide is one photo among all of a hobby's, in the diary's order.
type Slide struct {
	Card           Card
	Photo          photo.Photo
	HobbyShown     bool  // The viewer may see its hobby, and so its diary.
	Previous, Next int64 // the ids of photos; 0 at either end
}

// Slide returns a photo of a record that the viewer may see.
func (s *Service) Slide(ctx context.Context, viewer account.Viewer, photoID int64) (slide Slide, err error) {
	defer fault.Wrap(&err, "read a photo's place")
	recordID, err := postgres.Value[int64](ctx, s.db, `SELECT record_id FROM photos WHERE id = $1`, photoID)
	if err != nil {
		return slide, err
	}
	if slide.Card, err = s.Get(ctx, viewer, recordID); err != nil {
		return slide, err
	}
	c := slide.Card
	i := slices.IndexFunc(c.Photos(), func(p photo.Photo) bool { return p.ID == photoID })
	if i < 0 {
		return Slide{}, fault.ErrNotFound
	}
	slide.Photo = c.Photos()[i]
	const (
		before = `(SELECT max(id) FROM photos WHERE record_id = r.id AND (r.day > $3 OR id < $4))`
		after  = `(SELECT min(id) FROM photos WHERE record_id = r.id AND (r.day < $3 OR id > $4))`
	)
	err = s.db.QueryRow(ctx, `
		SELECT coalesce((SELECT `+before+` FROM `+walk(`day >= $3`, `ASC`)+` AND `+before+` IS NOT NULL ORDER BY day LIMIT 1), 0),
			coalesce((SELECT `+after+` FROM `+walk(`day <= $3`, `DESC`)+` AND `+after+` IS NOT NULL ORDER BY day DESC LIMIT 1), 0),
			EXISTS (SELECT FROM visible_hobbies($1) WHERE id = $2)`,
		viewer.ID, c.HobbyID, c.Day, photoID).Scan(&slide.Previous, &slide.Next, &slide.HobbyShown)
	return slide, err
}
