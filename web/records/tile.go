package records

import (
	"pastime/internal/progress"
	"pastime/views/ui"
	"pastime/web/request"
)

// rewardTile answers a tile's Record button.
func (h *Handlers) rewardTile(r *request.Request) error {
	d, err := r.DayParam()
	if err != nil {
		return err
	}
	reward, err := h.Progress.Reward(r.Context(), r.Viewer, r.ID(), d)
	if err != nil {
		return err
	}
	return h.changedTile(r, reward.Tile, &reward, func(ui.Tile) string { return ui.RewardSaid(r.View.Locale, reward) })
}

// undo leads to a record that it may not take back in one tap, where it can be deleted.
func (h *Handlers) undo(r *request.Request) error {
	d, err := r.DayParam()
	if err != nil {
		return err
	}
	switch kept, err := h.Records.Undo(r.Context(), r.Viewer, r.ID(), d); {
	case err != nil:
		return err
	case kept != 0:
		return r.Redirect(ui.Query(ui.RecordPath(kept), "undo", "on"))
	case r.Partial():
		return h.presentTile(r, func(ui.Tile) string { return r.View.T("notice.undone") })
	}
	return r.Tell("notice.undone", "/")
}

func (h *Handlers) presentTile(r *request.Request, say func(ui.Tile) string) error {
	tile, err := h.Progress.Tile(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	return h.changedTile(r, tile, nil, say)
}

// changedTile draws a tile in the shape that it had.
func (h *Handlers) changedTile(r *request.Request, now progress.Tile, reward *progress.Reward, say func(ui.Tile) string) error {
	if err := r.LoadFrame(); err != nil {
		return err
	}
	challenges, err := h.Challenges.Today(r.Context(), r.Viewer)
	if err != nil {
		return err
	}
	tile := ui.TileOf(r.View, now, nil)
	tile.Row, tile.Rested = r.Value("row") != "", r.Value("rested") != ""
	return r.Fragment(ui.TileChanged(r.View, tile, reward, challenges, say(tile)))
}
