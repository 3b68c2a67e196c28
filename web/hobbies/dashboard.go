package hobbies

import (
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/progress"
	view "pastime/views/hobbies"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) home(r *request.Request) (err error) {
	if !r.Viewer.SignedIn() {
		return h.Welcome(r)
	}
	page := view.Day{HasModel: h.Coach.HasModel()}
	if page.Dashboard, err = h.Progress.Dashboard(r.Context(), r.Viewer); err != nil {
		return err
	}
	if page.Summaries, err = h.summariesOfDay(r, page.Dashboard); err != nil {
		return err
	}
	if page.Rewards, err = h.rewards(r, page.Tiles); err != nil {
		return err
	}
	if page.Challenges, err = h.Challenges.Today(r.Context(), r.Viewer); err != nil {
		return err
	}
	return r.Page(view.Dashboard(r.View, page))
}

// rewards is for the sticker that the last request earned, and for milestones that were reached where nothing could celebrate them.
func (h *Handlers) rewards(r *request.Request, tiles []progress.Tile) (map[int64]*progress.Reward, error) {
	rewards := map[int64]*progress.Reward{}
	for i := range tiles {
		t := &tiles[i]
		if earned := r.TakeEarned(t.Today.RecordID); !earned && !t.HasMoment {
			continue
		}
		if reward, err := h.Progress.Reward(r.Context(), r.Viewer, t.Hobby.ID, t.Today.Day); err == nil {
			rewards[t.Hobby.ID] = &reward
		} else if !fault.Is(err, fault.NotFound) { // It may just have been undone.
			return nil, err
		}
	}
	return rewards, nil
}

func (h *Handlers) aside(r *request.Request) error {
	month, err := h.Reviews.Of(r.Context(), r.Viewer, day.Month, r.View.Today)
	if err != nil {
		return err
	}
	friends, err := h.Feed.FriendsToday(r.Context(), r.Viewer)
	if err != nil {
		return err
	}
	suggested, err := h.Relations.Suggest(r.Context(), r.Viewer)
	switch {
	case err != nil:
		return err
	case r.Partial():
		return r.Fragment(view.Aside(r.View, month, friends, suggested))
	}
	return r.Page(view.AsidePage(r.View, month, friends, suggested))
}

func (h *Handlers) badge(r *request.Request) error { return r.Fragment(ui.Badge(r.View, false)) }
