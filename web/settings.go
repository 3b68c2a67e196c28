package web

import (
	"cmp"

	"pastime/internal/account"
	"pastime/views"
	"pastime/web/request"
)

func (s *Server) settings(r *request.Request) error {
	profile, err := s.Accounts.Profile(r.Context(), r.Viewer, r.Viewer.Username)
	if err != nil {
		return err
	}
	usage, err := s.Quota.Usage(r.Context(), r.Viewer)
	if err != nil {
		return err
	}
	return r.Page(views.SettingsPage(r.View, profile, usage, r.Form))
}

func (s *Server) saveSettings(r *request.Request) error {
	change := account.Settings{
		Name: r.Text("name"), Bio: r.Text("bio"), Timezone: r.Text("timezone"),
		DayStart: r.Number("day_start"), WeekStart: r.Number("week_start"),
		Language: request.Choice[string](r, "language"), Theme: request.Choice[string](r, "theme"),
	}
	if err := cmp.Or(r.Err(), change.Check()); err != nil {
		return r.Redraw(err, s.settings)
	}
	if err := s.Hobbies.Bridge(r.Context(), r.Viewer, r.Viewer.With(change).Calendar()); err != nil {
		return err
	}
	if err := s.Accounts.Update(r.Context(), r.Viewer, change); err != nil {
		return err
	}
	s.Records.Changed()
	return r.Tell("notice.saved", "/settings")
}
