package feed

import (
	"context"
	"slices"

	"pastime/internal/account"
	"pastime/internal/hobby"
)

// Categories returns every category, those of the viewer's own hobbies first, with no SQL when Redis is warm.
func (s *Service) Categories(ctx context.Context, viewer account.Viewer) ([]hobby.Category, error) {
	if !viewer.SignedIn() {
		return hobby.Categories, nil
	}
	own, err := s.categories.Get(ctx, viewer.ID)
	all := slices.Clone(own[viewer.ID])
	for _, category := range hobby.Categories {
		if !slices.Contains(all, category) {
			all = append(all, category)
		}
	}
	return all, err
}

// HobbiesChanged follows a commit that added, changed or removed some of an account's hobbies.
func (s *Service) HobbiesChanged(ctx context.Context, accountID int64) {
	s.categories.Drop(ctx, accountID)
}
