package club

import (
	"cmp"
	"context"

	"pastime/internal/account"
	"pastime/internal/notification"
	"pastime/internal/photo"
	"pastime/internal/platform/edit"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/ngram"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
)

// Change is new values for a club. A nil field stays as it was, or takes its default.
type Change struct {
	Name, Description, Notice *string
	Joining                   *Joining
	Picture                   *photo.Upload // a new one
	RemovePicture             bool          // ignored if there is a new one
	Version                   edit.Version
}

// Check tidies the text and refuses what is out of bounds.
func (c Change) Check() error {
	return cmp.Or(
		text.Line("name", c.Name, MaxName),
		text.Required("name", c.Name),
		text.Block("description", c.Description, MaxDescription),
		text.Block("notice", c.Notice, MaxNotice),
		fault.OneOf("joining", c.Joining, Joinings),
	)
}

// Fields returns a club as its form shows it.
func (c Club) Fields() edit.Fields {
	return edit.Fields{"name": c.Name, "description": c.Description, "notice": c.Notice, "joining": string(c.Joining)}
}

// with returns a club with what the person changed in a checked form.
func (c Club) with(change Change, m *edit.Merge) Club {
	c.Name = *cmp.Or(edit.Field(m, "name", change.Name), &c.Name)
	c.Description = *cmp.Or(edit.Field(m, "description", change.Description), &c.Description)
	c.Notice = *cmp.Or(edit.Field(m, "notice", change.Notice), &c.Notice)
	c.Joining = *cmp.Or(edit.Field(m, "joining", change.Joining), &c.Joining)
	return c
}

// Words returns the text in which search looks for a club.
func Words(name, description string) string { return ngram.Fold(name + " " + description) }

// Update applies all of a change to a club that the viewer organises, or none. Its members hear of a new notice.
func (s *Service) Update(ctx context.Context, viewer account.Viewer, id int64, change Change) (err error) {
	defer fault.Wrap(&err, "edit a club")
	if _, err := s.AsOrganiser(ctx, viewer, id); cmp.Or(err, change.Check()) != nil { // First, as decoding a picture is expensive.
		return cmp.Or(err, change.Check())
	}
	var picture photo.Stored
	if change.Picture != nil {
		if picture, err = s.parts.Photos.StoreAvatar(ctx, viewer, change.Picture); err != nil {
			return fault.OfFile(err, 1, text.FileName(change.Picture.Name))
		}
		defer func() { s.parts.Photos.Discard(ctx, []photo.Stored{picture}, err) }()
	}
	return s.Organise(ctx, viewer, id, func(tx *postgres.Tx, was Club) error {
		form := edit.Form{Version: change.Version, Account: viewer.ID, SentAt: s.now()}
		wanted, err := edit.Apply(ctx, tx, form, was.Fields(), func(m *edit.Merge) Club { return was.with(change, m) })
		if err != nil {
			return err
		}
		if wanted.Joining == Open && was.Joining != Open {
			if err := requireNothingConfided(ctx, tx, id); err != nil {
				return err
			}
		}
		if wanted.Joining == ByInvitation && was.Joining != ByInvitation {
			if err := s.endRequests(ctx, tx, id); err != nil {
				return err
			}
		}
		if change.Picture != nil || change.RemovePicture {
			wanted.Picture = picture.Name
		}
		s.dropListed(tx)
		if err := updateClub(ctx, tx, wanted); err != nil || wanted.Notice == was.Notice {
			return err
		}
		return s.pinned(ctx, tx, viewer, wanted)
	})
}

// requireNothingConfided refuses to let just anyone read what members shared while an organiser chose who came in.
func requireNothingConfided(ctx context.Context, db postgres.DB, id int64) error {
	confided, err := postgres.Value[bool](ctx, db, `
		SELECT count(*) > 1 AND EXISTS (SELECT FROM club_records WHERE club_id = $1) FROM club_members WHERE club_id = $1`, id)
	if confided {
		return fault.Field("joining", "club.cannot_open")
	}
	return err
}

// pinned takes back the news of the notice before, whose entries would show this one.
func (s *Service) pinned(ctx context.Context, tx *postgres.Tx, viewer account.Viewer, c Club) error {
	news := s.news(viewer, c.ID, notification.Pinned)
	if err := s.parts.Notifications.Retract(ctx, tx, news); err != nil || c.Notice == "" {
		return err
	}
	return s.parts.Notifications.AnnounceToClub(ctx, tx, news)
}

func updateClub(ctx context.Context, db postgres.DB, c Club) error {
	return postgres.Exec(ctx, db, `UPDATE clubs SET name = $2, description = $3, words = $4, notice = $5, joining = $6, picture = $7 WHERE id = $1`,
		c.ID, c.Name, c.Description, Words(c.Name, c.Description), c.Notice, c.Joining, c.Picture)
}
