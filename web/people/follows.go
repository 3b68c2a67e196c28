package people

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
	"pastime/internal/relation"
	view "pastime/views/people"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) follow(r *request.Request) error {
	if err := h.Relations.Follow(r.Context(), r.Viewer, r.Param("username")); err != nil {
		return err
	}
	return h.followed(r, true)
}

func (h *Handlers) unfollow(r *request.Request) error {
	if err := h.Relations.Unfollow(r.Context(), r.Viewer, r.Param("username")); err != nil {
		return err
	}
	if err := h.followed(r, false); !fault.Is(err, fault.NotFound) {
		return err
	}
	return r.Tell("notice.unfollowed", ui.ReportsPath) // They are out of sight, and listed there if that is the viewer's own doing.
}

func (h *Handlers) removeFollower(r *request.Request) error {
	if err := h.Relations.RemoveFollower(r.Context(), r.Viewer, r.Param("username")); err != nil {
		return err
	}
	return r.Tell("notice.follower_removed", ui.PersonPath(r.Viewer.Username)+"/followers")
}

// followed answers a button in a list. On a profile the button is a plain form, as friendship changes the whole page.
func (h *Handlers) followed(r *request.Request, followed bool) error {
	other, err := h.Relations.Find(r.Context(), r.Viewer, r.Param("username"))
	if err != nil {
		return err
	}
	if !r.Partial() {
		return r.Back(ui.PersonPath(other.Username), ui.FollowID(other.ID))
	}
	return r.Fragment(view.Followed(r.View, relation.Person{Author: other, Followed: followed}))
}

func (h *Handlers) followers(r *request.Request) error {
	return h.follows(r, "followers", h.Relations.Followers)
}

func (h *Handlers) followees(r *request.Request) error {
	return h.follows(r, "following", h.Relations.Following)
}

func (h *Handlers) follows(r *request.Request, side string, read func(context.Context, account.Viewer, int64, int64) (relation.Page, error)) error {
	owner, err := h.Relations.Find(r.Context(), r.Viewer, r.Param("username"))
	if err != nil {
		return err
	}
	page, err := read(r.Context(), r.Viewer, owner.ID, r.IDField("after"))
	if err != nil {
		return err
	}
	list := ui.People{Page: page, Path: ui.PersonPath(owner.Username) + "/" + side, OwnFollowers: side == "followers" && owner.ID == r.Viewer.ID}
	if r.Partial() {
		return r.Fragment(ui.PeopleRows(r.View, list))
	}
	return r.Page(view.FollowsPage(r.View, owner, side, list))
}
