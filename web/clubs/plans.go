package clubs

import (
	"strings"

	"pastime/internal/challenge"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	view "pastime/views/clubs"
	"pastime/views/ui"
	"pastime/web/request"
)

func challengeChange(r *request.Request) challenge.Change {
	date := func(name string) *day.Date {
		if r.Text(name) == nil {
			return nil
		}
		return new(r.Date(name))
	}
	return challenge.Change{
		Name: r.Text("name"), First: date("first"), Last: date("last"), Measure: request.Choice[challenge.Measure](r, "measure"),
		Unit: r.Text("unit"), Prompts: r.Text("prompts"), Version: r.Version(), Once: r.Value("once"),
		Goal: request.Read(r, "goal", func(typed string) (amount.Amount, error) {
			return amount.Parse("goal", typed, strings.TrimSpace(r.Value("unit")))
		}),
	}
}

func (h *Handlers) newChallenge(r *request.Request) error {
	c, err := h.Clubs.AsOrganiser(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	return r.Page(view.NewChallengePage(r.View, c, r.Form))
}

func (h *Handlers) createChallenge(r *request.Request) error {
	change := challengeChange(r)
	if err := r.Err(); err != nil {
		return r.Redraw(err, h.newChallenge)
	}
	id, err := h.Challenges.Create(r.Context(), r.Viewer, r.ID(), change)
	if err != nil {
		return r.Redraw(err, h.newChallenge)
	}
	if strings.TrimSpace(r.Value("prompts")) != "" {
		r.Notice("notice.check_prompts")
	}
	return r.Done(ui.ChallengePath(id))
}

func (h *Handlers) editChallenge(r *request.Request) error {
	plan, err := h.Challenges.Plan(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	return r.Page(view.EditChallengePage(r.View, plan, r.Form))
}

func (h *Handlers) updateChallenge(r *request.Request) error {
	change := challengeChange(r)
	err := r.Err()
	if err == nil {
		err = h.Challenges.Update(r.Context(), r.Viewer, r.ID(), change)
	}
	if err != nil {
		return r.Redraw(err, h.editChallenge)
	}
	return r.Tell("notice.saved", ui.ChallengePath(r.ID()))
}

func (h *Handlers) deleteChallenge(r *request.Request) error {
	clubID, err := h.Challenges.Delete(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	return r.Tell("notice.challenge_deleted", ui.ClubPath(clubID))
}
