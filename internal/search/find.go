package search

import (
	"cmp"
	"context"
	"slices"

	"pastime/internal/account"
	"pastime/internal/card"
	"pastime/internal/club"
	"pastime/internal/hobby"
	"pastime/internal/keyword"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
)

// This many people, and this many clubs, stand above the records of a first page.
const aboveRecords = 3

// Results is a page of a search, or the keywords to start from if the query has no text.
type Results struct {
	Query      Query
	People     []account.Author
	MorePeople bool
	Clubs      []club.About
	MoreClubs  bool
	Hobbies    []hobby.Hobby // the viewer's, in the scope Mine
	Cards      []card.Card
	Next       int64 // the next page's Before; 0 on the last page

	Recent  []string
	Popular []keyword.Popular
}

// Plain reports whether the query is for a first page, with no scope or category.
func (q Query) Plain() bool { return q == Query{Text: q.Text} }

// admit refuses a query for a scope or a category that does not exist, or that the viewer does not have.
func (q Query) admit(viewer account.Viewer) error {
	switch {
	case !slices.Contains(Scopes, q.Scope) || q.Category != "" && !slices.Contains(hobby.Categories, q.Category):
		return fault.ErrNotFound
	case q.Scope == Mine && !viewer.SignedIn():
		return fault.ErrSignedOut
	}
	return nil
}

// Find answers a query with people, clubs, records or all three. It remembers and counts nothing.
func (s *Service) Find(ctx context.Context, viewer account.Viewer, q Query) (found Results, err error) {
	defer fault.Wrap(&err, "search")
	if err := q.admit(viewer); err != nil {
		return found, err
	}
	found.Query = q
	if q.Scope == Mine {
		if found.Hobbies, err = s.from.Hobbies.Of(ctx, viewer, viewer.ID); err != nil {
			return found, err
		}
	}
	switch {
	case q.Hobby != 0 && !slices.ContainsFunc(found.Hobbies, func(h hobby.Hobby) bool { return h.ID == q.Hobby }):
		return Results{}, fault.ErrNotFound
	case q.Text == "":
		return s.withKeywords(ctx, viewer, found)
	case q.Scope == People:
		found.People, found.Next, err = s.people(ctx, viewer, q, PageSize)
		return found, err
	case q.Scope == Clubs:
		listed, err := s.clubs(ctx, q)
		found.Clubs, found.Next = listed.Clubs, listed.Next
		return found, err
	case q.Plain():
		var next int64
		if found.People, next, err = s.people(ctx, viewer, q, aboveRecords); err != nil {
			return found, err
		}
		listed, err := s.clubs(ctx, q)
		if err != nil {
			return found, err
		}
		found.MorePeople, found.MoreClubs = next != 0, len(listed.Clubs) > aboveRecords
		found.Clubs = listed.Clubs[:min(len(listed.Clubs), aboveRecords)]
	}
	page, err := s.Records(ctx, viewer, q)
	found.Cards, found.Next = page.Cards, page.Next
	return found, err
}

func (s *Service) withKeywords(ctx context.Context, viewer account.Viewer, found Results) (Results, error) {
	snapshot, err := s.from.Keywords.Published(ctx)
	if err != nil {
		return found, err
	}
	found.Popular = snapshot.Keywords
	found.Recent, err = s.Recent(ctx, viewer)
	return found, err
}

func (s *Service) clubs(ctx context.Context, q Query) (club.Listed, error) {
	if err := q.Check(); err != nil || len(q.Words()) == 0 {
		return club.Listed{}, err
	}
	return s.from.Clubs.Listed(ctx, q.Text, q.Before)
}

func (s *Service) people(ctx context.Context, viewer account.Viewer, q Query, n int) (people []account.Author, next int64, err error) {
	ids, next, err := s.People(ctx, viewer, q, n)
	if len(ids) == 0 {
		return nil, 0, err
	}
	authors, err := s.from.Accounts.Authors(ctx, ids...)
	for _, id := range ids {
		if author, ok := authors[id]; ok {
			people = append(people, author)
		}
	}
	return people, next, err
}

// Submit remembers a search as the viewer's latest, and counts its keyword unless it is among their own records.
// It returns the query with its text tidied.
func (s *Service) Submit(ctx context.Context, viewer account.Viewer, q Query) (_ Query, err error) {
	defer fault.Wrap(&err, "submit a search")
	if err := cmp.Or(q.admit(viewer), q.Check(), text.Required("q", &q.Text)); err != nil {
		return q, err
	}
	if err := s.Remember(ctx, viewer, q); err != nil || q.Scope == Mine {
		return q, err
	}
	return q, s.from.Keywords.Count(ctx, viewer, q.Text)
}
