package people

import (
	"pastime/internal/account"
	"pastime/internal/platform/fault"
	view "pastime/views/people"
	"pastime/web/request"
)

func (h *Handlers) showProfile(r *request.Request) (err error) {
	var page view.Profile
	ctx := r.Context()
	if page.Profile, err = h.Accounts.Profile(ctx, r.Viewer, r.Param("username")); fault.Is(err, fault.NotFound) && !r.Partial() {
		return h.reportedProfile(r)
	} else if err != nil {
		return err
	}
	grid, err := h.Cards.Grid(ctx, r.Viewer, page.ID, r.Value("before"))
	if err != nil {
		return err
	}
	page.Records, page.Next = grid.Cards, grid.Next
	if r.Partial() {
		return r.Fragment(view.ProfileRecords(r.View, page))
	}
	if err := h.addHobbies(r, &page); err != nil {
		return err
	}
	if page.Standing, err = h.Relations.Standing(ctx, r.Viewer, page.ID); err != nil {
		return err
	}
	if err := h.addOwn(r, &page); err != nil {
		return err
	}
	if err := h.addPreview(r, page.Profile); err != nil {
		return err
	}
	return r.Page(view.ProfilePage(r.View, page))
}

// addOwn adds what is the viewer's: their cards, or what they would show to a follower who became a friend.
func (h *Handlers) addOwn(r *request.Request, page *view.Profile) (err error) {
	switch {
	case page.ID == r.Viewer.ID:
		page.Challenges, err = h.Challenges.Cards(r.Context(), r.Viewer)
	case page.Standing.FollowsYou && !page.Standing.Followed:
		page.ForFriends, err = h.Relations.ForFriends(r.Context(), r.Viewer)
	}
	return err
}

// addPreview tells whatever shows a link to the profile no more than a visitor may read.
func (h *Handlers) addPreview(r *request.Request, who account.Profile) (err error) {
	if r.View.MembersOnly {
		return nil
	}
	if r.Viewer.SignedIn() {
		who, err = h.Accounts.Profile(r.Context(), account.Viewer{}, who.Username)
	}
	r.View.Preview = view.PreviewOf(r.View, who)
	return err
}

func (h *Handlers) addHobbies(r *request.Request, page *view.Profile) error {
	hobbies, err := h.Hobbies.Of(r.Context(), r.Viewer, page.ID)
	if err != nil {
		return err
	}
	if page.Hobbies, err = h.Progress.Totals(r.Context(), r.Viewer, hobbies); err != nil {
		return err
	}
	page.Cards, err = h.Progress.Cards(r.Context(), r.Viewer, 0, page.Hobbies...)
	return err
}

func (h *Handlers) showAvatar(r *request.Request) error {
	file, err := h.Photos.OpenAvatar(r.Context(), r.Viewer, r.Param("name"), r.PictureSize())
	if err != nil {
		return err
	}
	r.Response.Header().Set("Cache-Control", "private, max-age=86400") // A new avatar has a new name.
	return r.Picture(file)
}
