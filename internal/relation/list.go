package relation

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/rediskey"
)

const pageSize = 50

// Person is someone in a list.
type Person struct {
	account.Author
	Followed   bool // by the viewer
	FollowsYou bool
}

// Page is a part of a list of people.
type Page struct {
	People []Person
	Next   int64 // what the next page comes after; 0 on the last
}

// Followers lists those of an account's followers whom the viewer may see.
// The caller has checked that the viewer may see the account.
func (s *Service) Followers(ctx context.Context, viewer account.Viewer, accountID, after int64) (_ Page, err error) {
	defer fault.Wrap(&err, "list followers")
	return s.page(ctx, viewer, listFollowers, accountID, after)
}

// Following is Followers for the people whom an account follows.
func (s *Service) Following(ctx context.Context, viewer account.Viewer, accountID, after int64) (_ Page, err error) {
	defer fault.Wrap(&err, "list who is followed")
	return s.page(ctx, viewer, listFollowing, accountID, after)
}

// Blocked lists the people whom the viewer has blocked.
func (s *Service) Blocked(ctx context.Context, viewer account.Viewer, after int64) (_ Page, err error) {
	defer fault.Wrap(&err, "list blocks")
	return s.page(ctx, viewer, listBlocked, viewer.ID, after)
}

func (s *Service) page(ctx context.Context, viewer account.Viewer, list string, accountID, after int64) (page Page, err error) {
	ids, err := postgres.Values[int64](ctx, s.db, list, viewer.ID, accountID, after, pageSize+1)
	if err != nil {
		return Page{}, err
	}
	if len(ids) > pageSize {
		ids, page.Next = ids[:pageSize], ids[pageSize-1]
	}
	page.People, err = s.People(ctx, viewer, ids)
	return page, err
}

// People returns a person for each id. The caller has checked that the viewer may see them.
func (s *Service) People(ctx context.Context, viewer account.Viewer, ids []int64) (_ []Person, err error) {
	defer fault.Wrap(&err, "read people")
	authors, err := s.accounts.Authors(ctx, ids...)
	if err != nil {
		return nil, err
	}
	people := make([]Person, len(ids))
	for i, id := range ids {
		people[i].Author = authors[id]
	}
	if !viewer.SignedIn() || len(ids) == 0 {
		return people, nil
	}
	followed, err := s.following.Ask(ctx, []string{rediskey.ID(viewer.ID)}, ids...)
	if err != nil {
		return nil, err
	}
	following, err := s.followers.Ask(ctx, []string{rediskey.ID(viewer.ID)}, ids...)
	if err != nil {
		return nil, err
	}
	for i := range people {
		people[i].Followed, people[i].FollowsYou = followed[0].Values[i] != 0, following[0].Values[i] != 0
	}
	return people, nil
}
