package clubs

import (
	"cmp"

	"pastime/internal/club"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/record"
	view "pastime/views/clubs"
	"pastime/web/request"
)

// How many records' photos stand beside a grid, and on a page of the wall.
const photosBeside, photosOnWall = 6, 24

func (h *Handlers) show(r *request.Request) error {
	c, err := h.Clubs.Get(r.Context(), r.Viewer, r.ID())
	switch {
	case fault.Is(err, fault.NotFound) && !r.Viewer.SignedIn():
		return fault.ErrSignedOut // It is most likely one of theirs.
	case err != nil:
		return err
	case !c.Member:
		return r.Page(view.OutsidePage(r.View, c, r.Form))
	}
	page, err := h.home(r, c)
	if err != nil {
		return err
	}
	return r.Page(view.HomePage(r.View, page))
}

func (h *Handlers) home(r *request.Request, c club.Club) (page view.Home, err error) {
	ctx := r.Context()
	if page.Heading, err = h.headingOf(r, c); err != nil {
		return page, err
	}
	if page.Challenges, err = h.Challenges.Current(ctx, r.Viewer, c.ID); err != nil {
		return page, err
	}
	if page.Grid, err = h.Clubs.Grid(ctx, r.Viewer, c.ID, gridQuery(r, day.Range{First: record.Earliest, Last: r.View.Today}, 0)); err != nil {
		return page, err
	}
	if page.Wall, err = h.Clubs.Wall(ctx, r.Viewer, c.ID, club.WallQuery{Days: club.AllDays, Size: photosBeside}); err != nil {
		return page, err
	}
	page.Hobbies, err = h.Hobbies.Of(ctx, r.Viewer, r.Viewer.ID)
	return page, err
}

// gridQuery reads which of some days a grid shows. It takes whatever it cannot read for the latest.
func gridQuery(r *request.Request, within day.Range, challengeID int64) club.GridQuery {
	last, err := day.Parse(r.Value("until"))
	if err != nil {
		last = within.Last
	}
	last = min(max(last, within.First+club.GridDays-1), within.Last)
	return club.GridQuery{Days: day.Range{First: max(last-club.GridDays+1, within.First), Last: last}, After: r.IDField("after"), Challenge: challengeID}
}

func (h *Handlers) feed(r *request.Request) (err error) {
	page := view.Feed{Day: r.OptionalDate("day")}
	if page.Heading, err = h.heading(r); cmp.Or(err, r.Err()) != nil {
		return cmp.Or(err, r.Err())
	}
	if page.Day != nil {
		if page.Prompts, err = h.Challenges.Prompts(r.Context(), r.Viewer, hobby.ClubsOf(r.ID()), *page.Day); err != nil {
			return err
		}
	}
	switch page.ClubPage, err = h.Feed.OfClub(r.Context(), r.Viewer, r.ID(), page.Day, r.IDField("before")); {
	case err != nil:
		return err
	case r.Partial():
		return r.Fragment(view.FeedCards(r.View, page))
	}
	return r.Page(view.FeedPage(r.View, page))
}

func (h *Handlers) wall(r *request.Request) error {
	head, err := h.heading(r)
	if err != nil {
		return err
	}
	switch wall, err := h.Clubs.Wall(r.Context(), r.Viewer, r.ID(), club.WallQuery{Days: club.AllDays, Before: r.Value("before"), Size: photosOnWall}); {
	case err != nil:
		return err
	case r.Partial():
		return r.Fragment(view.WallPhotos(r.View, head.ID, wall))
	default:
		return r.Page(view.WallPage(r.View, head, wall))
	}
}

func (h *Handlers) picture(r *request.Request) error {
	c, err := h.Clubs.Get(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	return h.sendPicture(r, c.About)
}

// sendPicture lets a browser keep a copy, but has it ask each time, as the viewer may have left.
func (h *Handlers) sendPicture(r *request.Request, c club.About) error {
	file, err := h.Clubs.Picture(r.Context(), c, r.PictureSize())
	if err != nil {
		return err
	}
	r.Response.Header().Set("Cache-Control", "private, no-cache")
	return r.Picture(file)
}
