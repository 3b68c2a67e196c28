package hobbies

import (
	"pastime/internal/card"
	"pastime/internal/platform/day"
	view "pastime/views/hobbies"
	"pastime/web/request"
)

func (h *Handlers) showDiary(r *request.Request) (err error) {
	var page view.Diary
	if page.Heading, err = h.heading(r); err != nil {
		return err
	}
	if page.Owner.ID == r.Viewer.ID {
		if page.Kept, err = h.Hobbies.ActivityNames(r.Context(), r.Viewer, r.ID()); err != nil {
			return err
		}
	}
	if page.Diary, err = h.Cards.Diary(r.Context(), r.Viewer, page.Hobby, diaryQuery(r)); err != nil {
		return err
	}
	return r.Page(view.DiaryPage(r.View, page))
}

// diaryQuery takes whatever it cannot read for the latest.
func diaryQuery(r *request.Request) card.DiaryQuery {
	q := card.DiaryQuery{Photos: r.Value("photos") != "", Activity: r.Form.Get("activity")}
	if month := r.Month("month"); month != nil {
		q.Before = month.Month(1)
	} else {
		q.Before, _ = day.Parse(r.Value("before"))
	}
	return q
}
