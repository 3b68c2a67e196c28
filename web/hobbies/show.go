package hobbies

import (
	"cmp"

	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/progress"
	view "pastime/views/hobbies"
	"pastime/web/request"
)

// heading reads what stands above each of a hobby's tabs. They show all of it to its owner,
// and to others as far as they may see its records.
func (h *Handlers) heading(r *request.Request) (head view.Heading, err error) {
	head.Hobby, err = h.Hobbies.Visible(r.Context(), r.Viewer, r.ID())
	switch {
	case fault.Is(err, fault.NotFound) && !r.Viewer.SignedIn():
		return head, fault.ErrSignedOut // It is most likely their own.
	case err != nil:
		return head, err
	case head.Hobby.AccountID != r.Viewer.ID:
		head.Owner, err = h.Accounts.Viewer(r.Context(), head.Hobby.AccountID)
		return head, err
	}
	setting, err := h.Reminders.Of(r.Context(), r.Viewer, r.ID())
	head.Owner, head.Reminder = r.Viewer, setting.At
	return head, err
}

func (h *Handlers) showHobby(r *request.Request) (err error) {
	ctx := r.Context()
	var page view.Hobby
	if page.Heading, err = h.heading(r); err != nil {
		return err
	}
	if page.Owner.ID == r.Viewer.ID {
		if page.Activities, err = h.Hobbies.Activities(ctx, r.Viewer, r.ID()); err != nil {
			return err
		}
		if page.Ideas, err = h.ideas(r); err != nil {
			return err
		}
		if page.Clubs, err = h.Clubs.LinkedTo(ctx, r.Viewer, page.Hobby); err != nil {
			return err
		}
	}
	if page.Overview, err = h.Progress.Overview(ctx, r.Viewer, page.Owner, page.Hobby, focus(r)); err != nil {
		return err
	}
	if page.Summaries, err = h.summariesOf(r, page.Tile); err != nil {
		return err
	}
	page.Ideas.Recorded = page.Today.RecordID != 0
	if page.Cards, err = h.Progress.Cards(ctx, r.Viewer, *cmp.Or(r.Number("cards"), new(0)), page.Total()); err != nil {
		return err
	}
	return r.Page(view.HobbyPage(r.View, page, r.Form))
}

// focus takes whatever it cannot read for the latest.
func focus(r *request.Request) progress.Focus {
	return progress.Focus{Board: *cmp.Or(r.Number("board"), new(0)), Month: *cmp.Or(r.Month("month"), new(day.Date))}
}
