package clubs

import (
	"slices"

	"pastime/internal/challenge"
	"pastime/internal/club"
	view "pastime/views/clubs"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) listChallenges(r *request.Request) error {
	head, err := h.heading(r)
	if err != nil {
		return err
	}
	all, err := h.Challenges.All(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	return r.Page(view.ChallengesPage(r.View, head, all))
}

func (h *Handlers) showChallenge(r *request.Request) (err error) {
	var page view.Challenge
	if page.Challenge, err = h.Challenges.Get(r.Context(), r.Viewer, r.ID()); err != nil {
		return err
	}
	in, err := h.Clubs.AsMember(r.Context(), r.Viewer, page.ClubID)
	if page.Organiser = in.Organiser; err == nil && page.First <= r.View.Today {
		err = h.addDays(r, &page)
	}
	if err == nil && page.Last < r.View.Today {
		err = h.addResults(r, &page)
	}
	if err != nil {
		return err
	}
	return r.Page(view.ChallengePage(r.View, page, r.Form))
}

func (h *Handlers) addDays(r *request.Request, page *view.Challenge) (err error) {
	if page.OwnDays, err = h.Challenges.OwnDays(r.Context(), r.Viewer, page.Challenge); err != nil {
		return err
	}
	if page.Grid, err = h.Clubs.Grid(r.Context(), r.Viewer, page.ClubID, gridQuery(r, page.SoFar(r.View), page.ID)); err != nil {
		return err
	}
	if page.Wall, err = h.Clubs.Wall(r.Context(), r.Viewer, page.ClubID, club.WallQuery{Days: page.Range, Size: photosBeside}); err != nil || page.Measure != challenge.Amount {
		return err
	}
	page.Hobbies, err = h.Hobbies.Of(r.Context(), r.Viewer, r.Viewer.ID)
	return err
}

func (h *Handlers) addResults(r *request.Request, page *view.Challenge) (err error) {
	if page.TookPart, page.AllWhoTookPart, err = h.Challenges.TookPart(r.Context(), r.Viewer, page.Challenge); err != nil {
		return err
	}
	cards, err := h.Challenges.Cards(r.Context(), r.Viewer)
	page.Cards = slices.DeleteFunc(cards, func(c challenge.Card) bool { return c.ChallengeID != page.ID })
	return err
}

func (h *Handlers) takePart(r *request.Request) error {
	if err := h.Challenges.SitOut(r.Context(), r.Viewer, r.ID(), !puts(r)); err != nil {
		return r.Redraw(err, h.showChallenge)
	}
	return r.Tell(ui.Either(puts(r), "notice.joined_in", "notice.sat_out"), ui.ChallengePath(r.ID()))
}
