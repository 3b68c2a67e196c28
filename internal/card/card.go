// Package card reads records as pages show them: with their author, photos and counts, for one viewer.
package card

import (
	"cmp"
	"context"
	"time"
	"unique"

	"pastime/internal/account"
	"pastime/internal/comment"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/cache"
	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/mirror"
	"pastime/internal/platform/postgres"
	"pastime/internal/reaction"
	"pastime/internal/record"
	"pastime/internal/relation"
	"pastime/internal/viewcount"
)

// Content is a record with what stands around it. It may be shared among requests, and must not be changed.
type Content struct {
	record.Record
	SharedAt  time.Time // when it first reached the widest audience that it has had
	Author    account.Author
	Hobby     string
	Unit      string
	Category  hobby.Category
	Colour    hobby.Colour
	Character hobby.Character
	Gold      bool  // Its Number is a milestone.
	Hidden    bool  // by a moderator; only its author still sees it
	InAnyClub bool  // It is shared with a club. That is not for every viewer to know.
	InClub    bool  // It is shared with one of its reader's clubs.
	Digest    int64 // changes with each edit of the Record
	Number    int   // its place among the hobby's records that the viewer may see; if another's hobby has public ones, among those, and 0 for the rest

	photos     [photo.MaxPerRecord]photo.Photo
	photoCount int
	comments   int                    // that its reader may see
	shared     unique.Handle[Content] // zero unless it was read for every viewer
}

// Shared returns a small key that stands for all of the content, if many viewers are shown the same.
func (c *Content) Shared() (key unique.Handle[Content], isShared bool) {
	return c.shared, c.shared != unique.Handle[Content]{}
}

// Photos returns the record's photos, in order.
func (c *Content) Photos() []photo.Photo { return c.photos[:c.photoCount] }

// Card is a record as one viewer sees it.
type Card struct {
	*Content
	Reactions reaction.Summary
	Comments  int // of those that the viewer may see
	Views     int
}

// Sources is the services that cards draw on.
type Sources struct {
	Reactions *reaction.Service
	Relations *relation.Service
	Comments  *comment.Service
	Views     *viewcount.Service
}

// Service reads cards.
type Service struct {
	db     *postgres.Pool
	from   Sources
	public *cache.Cache[int64, *Content] // as a visitor sees them; nil for a record that a visitor may not see
}

// New returns the service.
func New(db *postgres.Pool, from Sources, events *event.Bus, now day.Clock) *Service {
	s := &Service{db: db, from: from, public: cache.New[int64, *Content](now)}
	s.subscribe(events)
	return s
}

// List returns, in the order given, those of the records that the viewer may see.
func (s *Service) List(ctx context.Context, viewer account.Viewer, ids []int64) (_ []Card, err error) {
	defer fault.Wrap(&err, "read cards")
	contents, err := selectContents(ctx, s.db.Batched(), viewer.ID, ids)
	if err != nil {
		return nil, err
	}
	return s.withCounts(ctx, new(mirror.Pipeline), viewer, contents)
}

// Get returns a record that the viewer may see.
func (s *Service) Get(ctx context.Context, viewer account.Viewer, id int64) (Card, error) {
	return only(s.List(ctx, viewer, []int64{id}))
}

func only(cards []Card, err error) (Card, error) {
	if len(cards) == 0 {
		return Card{}, cmp.Or[error](err, fault.ErrNotFound)
	}
	return cards[0], nil
}

// withCounts adds reactions and views. It sends the pipeline, along with whatever the caller has queued on it.
func (s *Service) withCounts(ctx context.Context, p *mirror.Pipeline, viewer account.Viewer, contents []*Content) ([]Card, error) {
	ids := make([]int64, len(contents))
	for i, c := range contents {
		ids[i] = c.ID
	}
	reactions, err := s.from.Reactions.QueueSummaries(ctx, p, viewer, ids)()
	if err != nil {
		return nil, err
	}
	views, err := s.from.Views.Totals(ctx, ids...)
	if err != nil {
		return nil, err
	}
	cards := make([]Card, len(contents))
	for i, c := range contents {
		cards[i] = Card{Content: c, Reactions: reactions[i], Comments: c.comments, Views: views[i]}
	}
	return cards, nil
}
