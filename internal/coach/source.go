package coach

import (
	"context"
	"time"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/llm"
	"pastime/internal/record"
)

// Source is where ideas and summaries come from: a model, or the built-in catalogue.
type Source interface {
	name() string // "" for the catalogue
	timeout() time.Duration
	concurrency() int
	ideas(ctx context.Context, b brief, past history) ([]Idea, error) // the best first
	summary(ctx context.Context, b brief) (Summary, error)
}

// NewSource returns the model that the settings name, or the catalogue if they have no URL.
func NewSource(config llm.Config, now day.Clock) (Source, error) {
	if config.URL == "" {
		return builtIn, nil
	}
	client, err := llm.New(config, now)
	if err != nil {
		return nil, err
	}
	return model{client}, nil
}

// brief is what a source works from.
type brief struct {
	hobby    hobby.Hobby
	language string
	today    day.Date
	notes    bool    // whether the entries' notes may leave the site
	entries  []entry // the newest first
	records  int     // in all; counted only for ideas

	extraTime time.Duration // for a model that may still be busy
}

// entry is a record, as far as the coach reads it.
type entry struct {
	ID       int64
	Day      day.Date
	Activity string
	Note     string
	Sticker  record.Sticker // empty if the person chose none
	Minutes  int
	Amount   amount.Amount
	Audience hobby.Audience
}

func (s *Service) brief(ctx context.Context, viewer account.Viewer, h hobby.Hobby) (brief, error) {
	notes, err := s.SendsNotes(ctx, viewer)
	return brief{hobby: h, language: viewer.Language, today: viewer.Calendar().Today(s.now()), notes: notes}, err
}

// week returns the seven days that end today.
func (b brief) week() day.Range { return day.Range{First: b.today - 6, Last: b.today} }

// By so many records, someone has outgrown a beginner's ideas whatever they once said. Without their word, twice as many make them experienced.
const outgrown = 75

// level returns what the person said, or else what their records suggest.
func (b brief) level() hobby.Level {
	const someRecords = 20
	switch said := b.hobby.Level; {
	case said == hobby.Beginner && b.records >= outgrown:
		return hobby.Practised
	case said != "":
		return said
	case b.records >= 2*outgrown:
		return hobby.Experienced
	case b.records >= someRecords:
		return hobby.Practised
	}
	return hobby.Beginner
}

// minutes returns how long an idea should take at most.
func (b brief) minutes() int {
	const unsaid = 30
	if b.hobby.Minutes == 0 {
		return unsaid
	}
	return b.hobby.Minutes
}
