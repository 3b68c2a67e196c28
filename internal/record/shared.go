package record

import (
	"context"
	"slices"

	"pastime/internal/account"
)

// SharedCards is Cards for ids that the visibility rule has just admitted, and that many viewers ask for.
// Other people's public records come as the feeds have them: read once for everyone, for under a second.
func (s *Service) SharedCards(ctx context.Context, viewer account.Viewer, ids []int64) ([]*Card, error) {
	cards, err := s.public.Get(s.now(), ids, func(missing []int64) (map[int64]*Card, error) {
		public, err := s.Cards(ctx, account.Viewer{}, missing)
		byID := make(map[int64]*Card, len(public))
		for _, card := range public {
			byID[card.ID] = card
		}
		return byID, err
	})
	if err != nil {
		return nil, err
	}
	var rest []int64
	for i, card := range cards {
		if card == nil || card.Author.ID == viewer.ID {
			cards[i], rest = nil, append(rest, ids[i])
		}
	}
	others, err := s.Cards(ctx, viewer, rest)
	for _, card := range others {
		cards[slices.Index(ids, card.ID)] = card
	}
	return slices.DeleteFunc(cards, func(card *Card) bool { return card == nil }), err
}
