package api

import (
	"pastime/internal/challenge"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/web/request"
)

// ChallengeSummary is a challenge in a list.
type ChallengeSummary struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
	day.Range
}

// Challenge is a challenge, with what the members whom the viewer may see have done.
type Challenge struct {
	ChallengeSummary
	Club    int64             `json:"club"`
	Measure challenge.Measure `json:"measure"`
	Unit    string            `json:"unit"`
	Goal    amount.Amount     `json:"goal" doc:"For all members together, in the measure; 0 if there is none."`
	Done    amount.Amount     `json:"done"`
	People  int               `json:"people" doc:"Who take part."`
	Prompt  string            `json:"prompt" doc:"Today's."`
	SitsOut bool              `json:"sits_out" doc:"You do."`
}

func (h *Handlers) listChallenges(r *request.Request, in *ByID) (page[ChallengeSummary], error) {
	if _, err := h.Clubs.AsMember(r.Context(), r.Viewer, in.ID); err != nil {
		return page[ChallengeSummary]{}, err
	}
	all, err := h.Challenges.All(r.Context(), r.Viewer, in.ID)
	return page[ChallengeSummary]{Items: each(all, func(c challenge.Listed) ChallengeSummary { return ChallengeSummary(c) })}, err
}

func (h *Handlers) getChallenge(r *request.Request, in *ByID) (Challenge, error) {
	c, err := h.Challenges.Get(r.Context(), r.Viewer, in.ID)
	return Challenge{
		ChallengeSummary{c.ID, c.Name, c.Range}, c.ClubID, c.Measure, c.Unit, c.Goal, c.Done(), c.People, c.PromptOn(r.View.Today), c.SitsOut,
	}, err
}
