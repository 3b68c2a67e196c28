package account

import "context"

// Author is how an account appears beside what it wrote.
type Author struct {
	ID       int64
	Username string
	Name     string
	Avatar   string // changes with the picture; empty if there is none
}

// Authors returns author cards, with no SQL when Redis is warm. The caller has checked that the viewer may see them.
func (s *Service) Authors(ctx context.Context, ids ...int64) (map[int64]Author, error) {
	return s.authors.Get(ctx, ids...)
}

// Changed forgets the copies of an account after a commit to it.
func (s *Service) Changed(ctx context.Context, id int64) {
	s.viewers.Drop(ctx, id)
	s.authors.Drop(ctx, id)
}
