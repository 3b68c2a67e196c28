package hobby

import (
	"cmp"
	"context"
	"slices"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/text"
)

// NameArchived is the message of a name that an archived hobby has. The fault's N is that hobby's id.
const NameArchived = "hobby.name_archived"

func nameTaken(by Hobby) error {
	if by.Archived {
		return &fault.Error{Kind: fault.Invalid, Field: "name", Message: NameArchived, Mentions: fault.Mentions{N: int(by.ID), Name: by.Name}}
	}
	return fault.Field("name", "hobby.name_taken")
}

// Create starts a hobby and returns its id. The same request again returns the same hobby.
func (s *Service) Create(ctx context.Context, viewer account.Viewer, change Change) (id int64, err error) {
	defer fault.Wrap(&err, "create a hobby")
	if change.Name, err = s.nameOf(viewer, change); err != nil {
		return 0, err
	}
	if err := change.Check(); err != nil {
		return 0, err
	}
	err = s.WithAll(ctx, viewer, func(tx *postgres.Tx, all []Hobby) error {
		wanted := settings{category: Other, audience: Private, rhythm: EveryDay, goalDays: DefaultGoal}.with(change)
		for _, h := range all {
			if text.Key(h.Name) != text.Key(wanted.name) {
				continue
			}
			if wanted.colour = cmp.Or(wanted.colour, h.Colour); h.settings() != wanted || h.Archived {
				return nameTaken(h)
			}
			id = h.ID
			return nil
		}
		if err := checkRoom(all, 1); err != nil {
			return err
		}
		wanted.colour = cmp.Or(wanted.colour, freeColour(wanted.category, all))
		id, err = insertHobby(ctx, tx, viewer.ID, wanted, viewer.Calendar().Today(s.now()), s.now())
		return err
	})
	return id, err
}

// nameOf names a hobby that has no name of its own after its category.
func (s *Service) nameOf(viewer account.Viewer, change Change) (*string, error) {
	name := cmp.Or(change.Name, new(""))
	switch {
	case text.Line("name", name, MaxName) != nil || text.Required("name", name) == nil:
	case change.Category == nil:
		return nil, fault.Field("name", "hobby.unnamed")
	case *change.Category != Other && slices.Contains(Categories, *change.Category):
		return new(s.categoryName(viewer.Language, *change.Category)), nil
	}
	return name, nil
}

// checkRoom refuses one more active hobby, of which added are new ones, if that is past a limit.
func checkRoom(all []Hobby, added int) error {
	active := 0
	for _, h := range all {
		if !h.Archived {
			active++
		}
	}
	switch {
	case len(all)+added > MaxInAll:
		return fault.Limit("", "hobby.too_many", MaxInAll)
	case active >= MaxActive:
		return fault.Limit("", "hobby.too_many_active", MaxActive)
	}
	return nil
}

// WithAll runs a change to the viewer's hobbies, one at a time, so that limits and order hold.
func (s *Service) WithAll(ctx context.Context, viewer account.Viewer, change func(*postgres.Tx, []Hobby) error) error {
	// An import holds the lock below for minutes. Changes wait for it here, where they hold no connection.
	end, err := s.changes.Take(ctx, viewer.ID)
	if err != nil {
		return err
	}
	defer end()
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		s.dropSummary(tx, viewer.ID)
		if err := postgres.Lock(ctx, tx, "hobbies of "+rediskey.ID(viewer.ID)); err != nil {
			return err
		}
		// An account that is not active sees none of its hobbies, and so would pass every limit.
		if err := requireActive(ctx, tx, viewer.ID); err != nil {
			return err
		}
		all, err := selectAllOwn(ctx, tx, viewer.ID)
		if err != nil {
			return err
		}
		return change(tx, all)
	})
}
