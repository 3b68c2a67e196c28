package progress

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
)

// A goal of a few days earns hundreds of cards; this many of each hobby's are shown at a time.
const cardsPerHobby = 12

// HobbyCard is earned at each multiple of a hobby's goal.
type HobbyCard struct {
	HobbyID   int64
	Hobby     string
	Colour    hobby.Colour
	Earned    day.Date
	Days      int    // so far
	Minutes   int    // so far
	Favourite string // the most frequent activity since the card before; may be empty
	Cover     int64  // the latest photo since the card before; 0 if there is none
}

// Cards returns the cards of hobbies that the viewer may see, the latest first,
// as they come out of the records that the viewer may see.
func (s *Service) Cards(ctx context.Context, viewer account.Viewer, hobbies ...hobby.Hobby) ([]HobbyCard, error) {
	return selectCards(ctx, s.db, viewer.ID, idsOf(hobbies), 0)
}

// CardsBefore returns a hobby's cards for fewer than so many days, the latest first. With 0, it returns its latest.
func (s *Service) CardsBefore(ctx context.Context, viewer account.Viewer, h hobby.Hobby, days int) ([]HobbyCard, error) {
	return selectCards(ctx, s.db, viewer.ID, []int64{h.ID}, days)
}

// Total is what a hobby adds up to, for one viewer.
type Total struct {
	Hobby             hobby.Hobby
	Stickers, Minutes int
}

// Totals counts, for each hobby, the records that the viewer may see.
func (s *Service) Totals(ctx context.Context, viewer account.Viewer, hobbies []hobby.Hobby) ([]Total, error) {
	rows, err := selectTotals(ctx, s.db, viewer.ID, idsOf(hobbies))
	totals := make([]Total, len(rows))
	for i, row := range rows {
		totals[i] = Total{hobbies[i], row.Stickers, row.Minutes}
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
