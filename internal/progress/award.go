package progress

import (
	"cmp"
	"context"
	"slices"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
)

// A goal of a few days earns hundreds of cards. So many of each hobby's are shown at a time, or fewer if that keeps a page to mostCards.
const cardsPerHobby, mostCards = 12, 24

// HobbyCard is earned at each multiple of the goal that a hobby had at the time.
type HobbyCard struct {
	HobbyID   int64
	Hobby     string
	Colour    hobby.Colour
	Earned    day.Date
	Days      int           // so far
	Minutes   int           // so far
	Amount    amount.Amount // so far
	Unit      string
	Favourite string          // the most frequent activity since the card before; may be empty
	Cover     photo.Photo     // the latest since the card before; its ID is 0 if there is none
	Character hobby.Character `db:"-"`
}

// Cards returns the latest cards of hobbies, as they come out of the records that the viewer may see.
// With a before above 0, it leaves out the cards for that many days or more.
func (s *Service) Cards(ctx context.Context, viewer account.Viewer, before int, totals ...Total) (_ []HobbyCard, err error) {
	defer fault.Wrap(&err, "read hobby cards")
	var wanted []stretch
	totals = slices.DeleteFunc(slices.Clone(totals), func(t Total) bool { return len(t.Hobby.Cards(t.Stickers)) == 0 })
	for _, total := range totals {
		upTo := total.Stickers
		if before > 0 {
			upTo = min(upTo, before-1)
		}
		earned, shown := append([]int{0}, total.Hobby.Cards(upTo)...), min(max(mostCards/len(totals), 1), cardsPerHobby)
		for i := max(1, len(earned)-shown); i < len(earned); i++ {
			wanted = append(wanted, stretch{Hobby: total.Hobby.ID, Days: earned[i], After: total.Stickers - earned[i], UpTo: total.Stickers - earned[i-1]})
		}
	}
	if len(wanted) == 0 {
		return nil, nil
	}
	cards, err := selectCards(ctx, s.db.Batched(), viewer.ID, wanted)
	for i, c := range cards {
		total := totals[slices.IndexFunc(totals, func(t Total) bool { return t.Hobby.ID == c.HobbyID })]
		cards[i].Character, cards[i].Minutes, cards[i].Amount = total.Hobby.Character(), total.Minutes-c.Minutes, total.Amount-c.Amount
	}
	return cards, err
}

// Card returns the card that a hobby earned with so many stickers.
func (s *Service) Card(ctx context.Context, viewer account.Viewer, h hobby.Hobby, days int) (_ HobbyCard, err error) {
	defer fault.Wrap(&err, "read a hobby card")
	totals, err := s.Totals(ctx, viewer, []hobby.Hobby{h})
	if err != nil || days > totals[0].Stickers {
		return HobbyCard{}, cmp.Or[error](err, fault.ErrNotFound)
	}
	cards, err := s.Cards(ctx, viewer, days+1, totals...)
	if err != nil || len(cards) == 0 || cards[0].Days != days {
		return HobbyCard{}, cmp.Or[error](err, fault.ErrNotFound)
	}
	return cards[0], nil
}

// Total is what a hobby adds up to, for one viewer.
type Total struct {
	Hobby             hobby.Hobby
	Stickers, Minutes int
	Amount            amount.Amount
}

// Totals counts, for each hobby, the records that the viewer may see.
func (s *Service) Totals(ctx context.Context, viewer account.Viewer, hobbies []hobby.Hobby) (_ []Total, err error) {
	defer fault.Wrap(&err, "add up hobbies")
	rows, err := selectTotals(ctx, s.db.Batched(), viewer.ID, idsOf(hobbies))
	totals := make([]Total, len(rows))
	for i, row := range rows {
		totals[i] = Total{hobbies[i], row.Stickers, row.Minutes, row.Amount}
	}
	return totals, err
}

func idsOf(hobbies []hobby.Hobby) []int64 {
	ids := make([]int64, len(hobbies))
	for i, h := range hobbies {
		ids[i] = h.ID
	}
	return ids
}
