package coach

import (
	"context"
	"crypto/rand"
	"errors"
	mathrand "math/rand/v2"
	"time"

	"pastime/internal/account"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/rediskey"
)

// Limits on summaries.
const (
	RecordsForSummary = 5   // in the past seven days, today included
	MaxSummary        = 400 // characters
)

// expiryJitter is small, so that a summary still lasts its week and the next does not cover the same days.
const expiryJitter = 10 * time.Minute

// Summary is a few words on a hobby's week. The zero Summary is none.
type Summary struct {
	Week      day.Range // its last day is the summary's date
	BuiltIn   bool
	Text      string     // plain text from a model: escape it
	Sentences []Sentence // in place of Text, when built in
}

// None reports whether there is nothing to show.
func (s Summary) None() bool { return s.Text == "" && len(s.Sentences) == 0 }

// Summary returns the summary of one of the viewer's hobbies, and waits for the model if it must.
// A failure of the model or of the cache gives none, not an error.
func (s *Service) Summary(ctx context.Context, viewer account.Viewer, hobbyID int64) (Summary, error) {
	h, err := s.hobbies.Own(ctx, viewer, hobbyID)
	if err != nil || h.Archived {
		return Summary{}, err
	}
	for range 3 { // A round ends early when another request has written a summary, or tried to.
		b, err := s.brief(ctx, viewer, h)
		if err != nil {
			return Summary{}, err
		}
		summary, err := s.summarise(ctx, b)
		switch {
		case errors.Is(err, errLookAgain):
			continue
		case errors.Is(err, errShelf) && ctx.Err() == nil:
			s.warn(ctx, "a summary was left out", err) // Calling without a cache would be a call for each page.
			return Summary{}, nil
		}
		return summary, err
	}
	return Summary{}, nil
}

var errLookAgain = errors.New("another request was at work on the summary")

func (s *Service) summarise(ctx context.Context, b brief) (summary Summary, err error) {
	shelf, stale := s.shelf(b.hobby.AccountID, b.hobby.ID), ""
	if s.HasModel() { // A built-in summary is free, so it is always made afresh.
		if stale, err = shelf.read(ctx); err != nil {
			return Summary{}, err
		}
		if summary, err = s.ifCurrent(ctx, b, stale); err != nil || !summary.None() {
			return summary, err
		}
	}
	if b.entries, err = selectEntries(ctx, s.db, b.hobby.ID, b.week(), 7); err != nil {
		return Summary{}, err
	}
	if len(b.entries) < RecordsForSummary {
		return Summary{}, shelf.drop(ctx, stale)
	}
	if !s.HasModel() {
		return s.source.summary(ctx, b)
	}
	holder := rand.Text()
	switch turn, err := shelf.claim(ctx, holder, stale); {
	case err != nil, turn == turnBackOff:
		return Summary{}, err
	case turn == turnYours:
		return s.write(ctx, b, shelf, holder)
	}
	if free, err := shelf.wait(ctx); err != nil || !free {
		return Summary{}, err
	}
	return Summary{}, errLookAgain
}

// write calls the model. Others wait for it, so it outlives the request that began it.
func (s *Service) write(ctx context.Context, b brief, shelf shelf, holder string) (Summary, error) {
	ctx, cancel := detach(ctx, s.lease())
	defer cancel()
	summary, err := metered(ctx, s, b.hobby.AccountID, func() (Summary, error) { return s.source.summary(ctx, b) })
	if err != nil {
		failure, expected := errors.AsType[*fault.Error](err)
		var wait time.Duration
		if expected {
			wait, err = failure.RetryAfter, nil
		}
		s.warn(ctx, "a failed summary did not back off", shelf.fail(ctx, holder, wait))
		return Summary{}, err
	}
	lifetime := rediskey.Summary.Lifetime - mathrand.N(expiryJitter)
	kept := keep(summary, b, s.now().Add(lifetime))
	s.warn(ctx, "a summary was not cached", shelf.put(ctx, holder, kept, lifetime))

	// A record may have been edited, or the notes withdrawn, while the model wrote.
	if b.notes, err = selectConsent(ctx, s.db, b.hobby.AccountID); err != nil {
		return Summary{}, err
	}
	return s.ifCurrent(ctx, b, kept)
}
