package coach

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// MaxWhy is the length of the longest line on why an idea is easy, in characters.
const MaxWhy = 200

// Idea is a suggested activity. Its lines are plain text, which a model may have written: escape them.
type Idea struct {
	ID       int64
	Activity string // fit to be a record's activity as it is
	Why      string
	Minutes  int
	BuiltIn  bool
	Added    bool // it is among the hobby's activities
}

// Today is a hobby's ideas and quota on the viewer's present day.
type Today struct {
	Ideas       []Idea // the latest first
	Left, Limit int
	Level       hobby.Level // empty until the person has said
}

// Today reopens today's ideas for one of the viewer's hobbies. It costs no request.
func (s *Service) Today(ctx context.Context, viewer account.Viewer, hobbyID int64) (_ Today, err error) {
	defer fault.Wrap(&err, "read today's ideas")
	left, err := s.Left(ctx, viewer, []int64{hobbyID})
	if err != nil {
		return Today{}, err
	}
	if _, own := left[hobbyID]; !own {
		return Today{}, fault.ErrNotFound
	}
	level, err := selectLevel(ctx, s.db, hobbyID)
	if err != nil {
		return Today{}, err
	}
	ideas, err := selectIdeas(ctx, s.db, hobbyID, viewer.Calendar().Today(s.now()))
	return Today{Ideas: ideas, Left: left[hobbyID], Limit: s.limits.PerHobby, Level: level}, err
}

// Left returns, in one query, how many requests each of the viewer's hobbies has left today.
// An archived hobby has none, and someone else's is left out.
func (s *Service) Left(ctx context.Context, viewer account.Viewer, hobbyIDs []int64) (_ map[int64]int, err error) {
	defer fault.Wrap(&err, "read the coach's quota")
	now := s.now()
	return selectLeft(ctx, s.db, viewer.ID, hobbyIDs, viewer.Calendar().Today(now), now, s.limits.PerHobby)
}

// Add makes an idea one of its hobby's activities. Adding it again changes nothing.
func (s *Service) Add(ctx context.Context, viewer account.Viewer, hobbyID, ideaID int64) (err error) {
	defer fault.Wrap(&err, "add an idea")
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		h, err := hobby.Hold(ctx, tx, viewer, hobbyID)
		if err != nil {
			return err
		}
		idea, err := selectIdea(ctx, tx, hobbyID, ideaID)
		if err != nil {
			return err
		}
		if err := hobby.Offer(ctx, tx, h, idea.Activity); err != nil {
			return err
		}
		if idea, err = selectIdea(ctx, tx, hobbyID, ideaID); err == nil && !idea.Added {
			return errActivitiesFull
		}
		return err
	})
}
