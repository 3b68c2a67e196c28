package records

import (
	"pastime/internal/card"
	"pastime/internal/hobby"
	"pastime/internal/platform/fault"
	view "pastime/views/records"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) showRecord(r *request.Request) error {
	asked, err := commentsAsked(r)
	if err != nil {
		return err
	}
	var found card.Discussion
	if openedByPerson(r.HTTP) {
		found, err = h.Cards.Open(r.Context(), r.Viewer, r.Network()+" "+r.HTTP.UserAgent(), r.ID(), asked)
	} else {
		found, err = h.Cards.Discussion(r.Context(), r.Viewer, r.ID(), asked)
	}
	if err != nil {
		return err
	}
	return h.recordPage(r, view.Discussion{Discussion: found, Form: r.Form})
}

func (h *Handlers) recordPage(r *request.Request, d view.Discussion) (err error) {
	if d.Around, err = h.Cards.Around(r.Context(), r.Viewer, d.Card); err != nil {
		return err
	}
	if d.Card.Author.ID == r.Viewer.ID && d.Card.Day == r.View.Today {
		found, err := h.Hobbies.Own(r.Context(), r.Viewer, d.Card.HobbyID)
		if err != nil {
			return err
		}
		d.Paused = found.PausedOn(d.Card.Day)
	}
	if d.Undoing = r.Value("undo") != ""; d.Card.Author.ID == r.Viewer.ID && r.TakeEarned(d.Card.ID) {
		reward, err := h.Progress.Reward(r.Context(), r.Viewer, d.Card.HobbyID, d.Card.Day)
		if err != nil {
			return err
		}
		d.Reward = &reward
	}
	if d.Card.InAnyClub && r.Viewer.SignedIn() {
		if d.Clubs, err = h.Clubs.SharedWith(r.Context(), r.Viewer, d.Card.ID); err != nil {
			return err
		}
		if d.Prompts, err = h.Challenges.Prompts(r.Context(), r.Viewer, d.Clubs.Set(), d.Card.Day); err != nil {
			return err
		}
	}
	if err := h.addPreview(r, d.Card); err != nil {
		return err
	}
	return r.Page(view.RecordPage(r.View, d))
}

// addPreview tells whatever shows a link to the record no more than a visitor may read.
func (h *Handlers) addPreview(r *request.Request, c card.Card) (err error) {
	if c.Audience != hobby.Public || r.View.MembersOnly {
		return nil
	}
	public := c.Content
	if c.Author.ID == r.Viewer.ID { // Theirs is numbered among their private records too.
		public, err = h.Cards.ForVisitors(r.Context(), c.ID)
	}
	if public != nil {
		r.View.Preview = view.PreviewOf(r.View, public)
	}
	return err
}

// listRecords gives a list that Back has returned to its cards as they are now. Those that the viewer may not see are left out.
func (h *Handlers) listRecords(r *request.Request) error {
	const mostAtOnce = 100
	ids := r.IDFields("id")
	if len(ids) > mostAtOnce {
		return fault.Limit("id", "error.too_big", mostAtOnce)
	}
	cards, err := h.Cards.List(r.Context(), r.Viewer, ids)
	if err != nil {
		return err
	}
	return r.Fragment(ui.Cards(r.View, cards))
}

func (h *Handlers) deleteRecord(r *request.Request) error {
	hobbyID, err := h.Records.Delete(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	return r.Tell("notice.record_deleted", ui.HobbyPath(hobbyID))
}
