package hobby

import (
	"context"
	"slices"

	"pastime/internal/account"
)

// Categories returns every category, those of the viewer's own hobbies first, with no SQL when Redis is warm.
func (s *Service) Categories(ctx context.Context, viewer account.Viewer) ([]Category, error) {
	if !viewer.SignedIn() {
		return Categories, nil
	}
	own, err := s.categories.Get(ctx, viewer.ID)
	all := slices.Clone(own[viewer.ID])
	for _, category := range Categories {
		if !slices.Contains(all, category) {
			all = append(all, category)
		}
	}
	return all, err
}
