package archive

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/notification"
	"pastime/internal/platform/postgres"
	"pastime/internal/push"
)

// restored is an account's settings before and after an archive's took their place.
type restored struct {
	Settings, SettingsAfter account.Settings
	Switches, SwitchesAfter switches
	Avatar                  string // the archive's
}

// switches is which notifications a person wants, and how.
type switches struct {
	Wanted []notification.Kind
	Push   push.Preferences
}

func (s switches) samePush(other switches) bool {
	return maps.Equal(s.Push.Fields(), other.Push.Fields())
}

func (s *Service) switchesOf(ctx context.Context, viewer account.Viewer) (now switches, err error) {
	if now.Wanted, err = s.notifications.Wanted(ctx, viewer); err != nil {
		return now, err
	}
	now.Push, err = s.pushes.Preferences(ctx, viewer)
	return now, err
}

func (s *Service) setSwitches(ctx context.Context, viewer account.Viewer, from, to switches) error {
	if err := s.notifications.Want(ctx, viewer, to.Wanted, ""); err != nil || to.samePush(from) {
		return err
	}
	return s.pushes.Prefer(ctx, viewer, to.Push, "")
}

// restoreSettings leaves the switches to be set after the commit. An older archive does not have them.
func (run *importRun) restoreSettings(ctx context.Context) (err error) {
	r, source, id := &run.restored, run.source, run.viewer.ID
	r.SwitchesAfter = switches{Wanted: r.Switches.Wanted, Push: *cmp.Or(source.Push, &r.Switches.Push)}
	if source.Muted != nil {
		r.SwitchesAfter.Wanted = slices.DeleteFunc(slices.Clone(notification.Switches), func(kind notification.Kind) bool { return slices.Contains(source.Muted, kind) })
	}
	if source.Avatar != nil {
		stored, err := run.restorePicture(ctx, *source.Avatar, run.photos.RestoreAvatar)
		if err != nil {
			return err
		}
		r.Avatar = stored.Name
		if err := run.accounts.SetAvatar(ctx, run.tx, id, stored.Name); err != nil {
			return err
		}
	}
	if r.Settings, err = account.HoldSettings(ctx, run.tx, id); err != nil {
		return err
	}
	r.SettingsAfter = source.Settings
	if err := hobby.RestorePast(ctx, run.tx, id, source.Past); err != nil {
		return err
	}
	if err := run.accounts.SetSettings(ctx, run.tx, id, source.Settings); err != nil {
		return err
	}
	return updateRestored(ctx, run.tx, run.id, *r)
}

// undoSettings puts back each setting that is still as the archive had it.
// The calendar stays if any hobby does, as its days are counted by it.
func (s *Service) undoSettings(ctx context.Context, tx *postgres.Tx, id int64, r restored, hobbiesLeft bool) error {
	now, err := account.HoldSettings(ctx, tx, id)
	if err != nil {
		return err
	}
	before, after := r.Settings, r.SettingsAfter
	back := account.Settings{
		Name: putBack(before.Name, after.Name, now.Name), Bio: putBack(before.Bio, after.Bio, now.Bio),
		Language: putBack(before.Language, after.Language, now.Language), Theme: putBack(before.Theme, after.Theme, now.Theme),
		Suggested: putBack(before.Suggested, after.Suggested, now.Suggested),
	}
	if !hobbiesLeft {
		back.Timezone, back.DayStart = putBack(before.Timezone, after.Timezone, now.Timezone), putBack(before.DayStart, after.DayStart, now.DayStart)
		back.WeekStart = putBack(before.WeekStart, after.WeekStart, now.WeekStart)
		if err := hobby.RestorePast(ctx, tx, id, hobby.Past{}); err != nil {
			return err
		}
	}
	if same, err := selectHasAvatar(ctx, tx, id, r.Avatar); err != nil {
		return err
	} else if same {
		if err := s.accounts.SetAvatar(ctx, tx, id, ""); err != nil {
			return err
		}
	}
	return s.accounts.SetSettings(ctx, tx, id, back)
}

// putBack returns nil, which changes nothing, for a setting that the archive lacked or that has changed since.
func putBack[T comparable](before, after, now *T) *T {
	if after == nil || now == nil || *after != *now {
		return nil
	}
	return before
}

// undoSwitches puts back the two sets of switches, each unless it has changed since.
func (s *Service) undoSwitches(ctx context.Context, viewer account.Viewer, r restored) error {
	now, err := s.switchesOf(ctx, viewer)
	if err != nil {
		return err
	}
	back := now
	if slices.Equal(slices.Sorted(slices.Values(now.Wanted)), slices.Sorted(slices.Values(r.SwitchesAfter.Wanted))) {
		back.Wanted = r.Switches.Wanted
	}
	if now.samePush(r.SwitchesAfter) {
		back.Push = r.Switches.Push
	}
	return s.setSwitches(ctx, viewer, now, back)
}
