package card

import (
	"context"
	"slices"
	"unique"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/mirror"
	"pastime/internal/record"
)

// Public is List for the feeds, which all viewers share. It has only what a visitor may see, less what is hidden from this viewer.
func (s *Service) Public(ctx context.Context, viewer account.Viewer, ids []int64) (_ []Card, err error) {
	defer fault.Wrap(&err, "read public cards")
	contents, err := s.public.Load(ctx, ids, s.loadPublic)
	if err != nil {
		return nil, err
	}
	return s.forViewer(ctx, viewer, slices.DeleteFunc(contents, isNil))
}

// ForVisitors returns a record as someone who is signed out sees it, or nil if they may not.
func (s *Service) ForVisitors(ctx context.Context, id int64) (_ *Content, err error) {
	defer fault.Wrap(&err, "read a record as a visitor")
	contents, err := s.public.Load(ctx, []int64{id}, s.loadPublic)
	if err != nil {
		return nil, err
	}
	return contents[0], nil
}

// Admitted is List for records that the visibility rule has just let the viewer see, and that many viewers ask for.
func (s *Service) Admitted(ctx context.Context, viewer account.Viewer, admitted []record.Admitted) (_ []Card, err error) {
	defer fault.Wrap(&err, "read the cards that were found")
	contents, err := s.admittedContents(ctx, viewer, admitted)
	if err != nil {
		return nil, err
	}
	return s.forViewer(ctx, viewer, contents)
}

// admittedContents shares other people's public records. One that was edited since, through whichever instance, is read afresh.
func (s *Service) admittedContents(ctx context.Context, viewer account.Viewer, admitted []record.Admitted) ([]*Content, error) {
	ids := make([]int64, len(admitted))
	for i, a := range admitted {
		ids[i] = a.ID
	}
	contents, err := s.public.Load(ctx, ids, s.loadPublic)
	if err != nil {
		return nil, err
	}
	var rest []int64
	for i, c := range contents {
		if c == nil || c.Digest != admitted[i].Digest || c.Author.ID == viewer.ID {
			contents[i], rest = nil, append(rest, ids[i])
		}
	}
	fresh, err := selectContents(ctx, s.db.Batched(), viewer.ID, rest)
	for _, c := range fresh {
		contents[slices.Index(ids, c.ID)] = c
	}
	return slices.DeleteFunc(contents, isNil), err
}

func isNil(c *Content) bool { return c == nil }

func (s *Service) loadPublic(ctx context.Context, ids []int64) (map[int64]*Content, error) {
	contents, err := selectContents(ctx, s.db.Batched(), 0, ids)
	byID := make(map[int64]*Content, len(contents))
	for _, c := range contents {
		c.shared = unique.Make(*c)
		byID[c.ID] = c
	}
	return byID, err
}

// forViewer makes shared contents into one viewer's cards. What they hide and their own reactions come in one round trip.
func (s *Service) forViewer(ctx context.Context, viewer account.Viewer, contents []*Content) ([]Card, error) {
	if len(contents) == 0 {
		return nil, nil
	}
	var p mirror.Pipeline
	readHidden := s.from.Relations.QueueHidden(ctx, &p, viewer)
	cards, err := s.withCounts(ctx, &p, viewer, contents)
	if err != nil {
		return nil, err
	}
	hidden, err := readHidden()
	if err != nil {
		return nil, err
	}
	cards = slices.DeleteFunc(cards, func(c Card) bool { return hidden.Hides(c.Author.ID, c.ID) })
	maySeeFewer := hidden.Any() && slices.ContainsFunc(cards, func(c Card) bool { return c.Comments > 0 })
	if !maySeeFewer && !hidden.Comments() {
		return cards, nil
	}
	return cards, s.recountComments(ctx, viewer, cards)
}

func (s *Service) recountComments(ctx context.Context, viewer account.Viewer, cards []Card) error {
	ids := make([]int64, len(cards))
	for i, c := range cards {
		ids[i] = c.ID
	}
	counts, err := selectCommentCounts(ctx, s.db, viewer.ID, ids)
	for i, count := range counts {
		cards[i].Comments = count
	}
	return err
}
