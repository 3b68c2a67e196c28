package hobby

import (
	"context"
	"slices"

	"pastime/internal/account"
	"pastime/internal/platform/mirror"
)

// Categories returns every category, those of the viewer's own hobbies first, with no SQL when Redis is warm.
func (s *Service) Categories(ctx context.Context, viewer account.Viewer) ([]Category, error) {
	if !viewer.SignedIn() {
		return Categories, nil
	}
	own, err := s.categories.One(ctx, viewer.ID)
	all := append(make([]Category, 0, len(Categories)), own...)
	for _, category := range Categories {
		if !slices.Contains(all, category) {
			all = append(all, category)
		}
	}
	return all, err
}

// CategoriesAhead is Categories' read, for mirror.ReadAhead.
func (s *Service) CategoriesAhead(viewer account.Viewer) mirror.Read {
	return s.categories.Ahead(viewer.ID)
}
