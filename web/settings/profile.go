package settings

import (
	"cmp"

	"pastime/internal/account"
	"pastime/internal/photo"
	"pastime/internal/platform/fault"
	"pastime/internal/settings"
	view "pastime/views/settings"
	"pastime/web/request"
)

var avatarUpload = request.Upload{Files: 1, Bytes: photo.MaxBytes}

func (h *Handlers) settings(r *request.Request) (err error) {
	var page view.Settings
	if page.Settings, err = h.Accounts.Settings(r.Context(), r.Viewer); err != nil {
		return err
	}
	if page.Profile, err = h.Accounts.Profile(r.Context(), r.Viewer, r.Viewer.Username); err != nil {
		return err
	}
	if page.Usage, err = h.Quota.Usage(r.Context(), r.Viewer); err != nil {
		return err
	}
	return r.Page(view.SettingsPage(r.View, page, r.Form))
}

// The page is one form, so each of its buttons saves all that is on it.

func (h *Handlers) saveSettings(r *request.Request) error { return h.changeSettings(r, false) }

func (h *Handlers) removeAvatar(r *request.Request) error { return h.changeSettings(r, true) }

func (h *Handlers) setAvatar(r *request.Request) error {
	if len(r.Files("avatar")) == 0 {
		return r.Redraw(cmp.Or(r.Err(), fault.Field("avatar", "error.no_file")), h.settings)
	}
	return h.changeSettings(r, false)
}

func (h *Handlers) changeSettings(r *request.Request, removeAvatar bool) error {
	change := settings.Change{Version: r.Version(), RemoveAvatar: removeAvatar, Settings: account.Settings{
		Name: r.Text("name"), Bio: r.Text("bio"), Timezone: r.Text("timezone"),
		DayStart: r.Number("day_start"), WeekStart: r.Number("week_start"),
		Language: request.Choice[string](r, "language"), Theme: request.Choice[string](r, "theme"),
		Suggested: r.Bool("suggested"),
	}}
	for _, file := range r.Files("avatar") {
		change.Avatar = &photo.Upload{ReadSeeker: file, Name: file.Name}
	}
	if err := r.Err(); err != nil {
		return r.Redraw(err, h.settings)
	}
	switch saved, err := h.Settings.Save(r.Context(), r.Viewer, change); {
	case err != nil:
		return r.Redraw(err, h.settings)
	case saved.Excused:
		return r.Tell("notice.day_excused", "/settings")
	case saved.LostAnimation:
		return r.Tell("notice.avatar_still", "/settings")
	}
	return r.Tell("notice.saved", "/settings")
}
