package coach

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
	"pastime/internal/record"
)

// IdeasPerRequest is how many ideas a request gets.
const IdeasPerRequest = 3

const recentRecords = 10

// Suggest spends one of today's requests on new ideas for one of the viewer's hobbies, and stores them
// for Today. A request that fails or is refused costs nothing. If ctx ends while it waits for its turn, it leaves
// the queue; once the model has been called, it is carried out.
// formKey is the key that the request's form was drawn with, if any: a second request with it is free, and adds no ideas.
func (s *Service) Suggest(ctx context.Context, viewer account.Viewer, hobbyID int64, formKey string) (_ []Idea, err error) {
	defer fault.Wrap(&err, "suggest ideas")
	if _, err := s.askable(ctx, viewer, hobbyID); err != nil {
		return nil, err
	}
	today := viewer.Calendar().Today(s.now())
	key := once.Of[int64](once.Lifetime, "ideas", fmt.Sprint(hobbyID, today), cmp.Or(formKey, rand.Text()))
	if _, err := key.Result(ctx, s.db, s.now()); !fault.Is(err, fault.NotFound) {
		return nil, err
	}
	reserving, cancel := detach(ctx, leaseMargin)
	defer cancel()
	r, err := s.reserve(reserving, viewer, hobbyID)
	if err != nil {
		return nil, err
	}
	ideas, err := s.answerInTurn(ctx, viewer, hobbyID, r, key)
	if err != nil || ideas == nil {
		s.refund(ctx, r)
		return nil, err
	}
	return ideas, nil
}

func (s *Service) answerInTurn(ctx context.Context, viewer account.Viewer, hobbyID int64, r reservation, key once.Key[int64]) ([]Idea, error) {
	_, endTurn, err := s.awaitTurn(ctx, forIdeas)
	if err != nil {
		return nil, err
	}
	defer endTurn()
	r.extraTime = s.stillBusy(ctx)
	ctx, cancel := detach(ctx, s.lease()+r.extraTime)
	defer cancel()
	// While it waited, the same form may have been answered, or the hobby changed.
	h, err := s.askable(ctx, viewer, hobbyID)
	if err != nil {
		return nil, err
	}
	if _, err := key.Result(ctx, s.db, s.now()); !fault.Is(err, fault.NotFound) {
		return nil, err
	}
	if err := s.begin(ctx, r); err != nil {
		return nil, err
	}
	ideas, err := s.answer(ctx, viewer, h, r, key)
	if err == nil && ideas != nil {
		s.keep(ctx, r)
	}
	return ideas, err
}

func (s *Service) askable(ctx context.Context, viewer account.Viewer, hobbyID int64) (hobby.Hobby, error) {
	h, err := s.hobbies.Own(ctx, viewer, hobbyID)
	if err == nil && h.Archived {
		return h, errArchived
	}
	return h, err
}

func (s *Service) answer(ctx context.Context, viewer account.Viewer, h hobby.Hobby, r reservation, key once.Key[int64]) ([]Idea, error) {
	b, err := s.brief(ctx, viewer, h)
	if err != nil {
		return nil, err
	}
	b.extraTime = r.extraTime
	if b.entries, err = selectEntries(ctx, s.db, h.ID, day.Range{First: record.Earliest, Last: b.today}, recentRecords); err != nil {
		return nil, err
	}
	if b.records, err = countRecords(ctx, s.db, h.ID); err != nil {
		return nil, err
	}
	past, err := selectHistory(ctx, s.db, h.ID, b.today)
	if err != nil {
		return nil, err
	}
	offers, err := metered(ctx, s, viewer.ID, func(ctx context.Context) ([]Idea, error) { return s.source.ideas(ctx, b, past) })
	if err != nil {
		return nil, err
	}
	return s.store(ctx, viewer, b, r, key, offers)
}

// store makes the final choice under the hobby's lock, so that requests made together do not repeat each other.
// It stores nothing if a request with the same key has been answered meanwhile.
func (s *Service) store(ctx context.Context, viewer account.Viewer, b brief, r reservation, key once.Key[int64], offers []Idea) ([]Idea, error) {
	var ideas []Idea
	today := viewer.Calendar().Today(s.now()) // Ideas that arrive after midnight must show on the new day.
	err := s.withHobby(ctx, viewer, b.hobby.ID, func(tx *postgres.Tx) error {
		if _, err := key.Result(ctx, tx, s.now()); !fault.Is(err, fault.NotFound) {
			return err
		}
		if err := markAnswered(ctx, tx, r.id); errors.Is(err, fault.ErrNotFound) {
			return &fault.Error{Kind: fault.Unavailable, Message: modelSlow} // The slot expired and went to another request.
		} else if err != nil {
			return err
		}
		past, err := selectHistory(ctx, tx, b.hobby.ID, today)
		if err != nil {
			return err
		}
		ideas = choose(offers, b, past)
		for i := range ideas {
			if ideas[i], err = insertIdea(ctx, tx, b.hobby.ID, today, ideas[i]); err != nil {
				return err
			}
		}
		return key.Use(ctx, tx, viewer.ID, 0, s.now())
	})
	return ideas, err
}
