// Package reminder reminds people of a hobby, at a time that they chose, on days when it is still to do.
package reminder

import (
	"cmp"
	"context"
	"strconv"

	"pastime/internal/account"
	"pastime/internal/notification"
	"pastime/internal/platform/day"
	"pastime/internal/platform/edit"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/progress"
)

// Service manages reminders.
type Service struct {
	db            *postgres.Pool
	accounts      *account.Service
	progress      *progress.Service
	notifications *notification.Service
	post          Post
	now           day.Clock
}

// New returns the service. If the site can send mail, that becomes a channel for reminders.
func New(db *postgres.Pool, accounts *account.Service, tiles *progress.Service, notifications *notification.Service,
	post Post, now day.Clock,
) *Service {
	s := &Service{db: db, accounts: accounts, progress: tiles, notifications: notifications, post: post, now: now}
	if post.Sender.Configured() {
		notifications.AddChannel(notification.Channel{Name: notification.Mail, Kinds: []notification.Kind{notification.Reminder}, Deliver: s.mail})
	}
	return s
}

// Setting is a hobby's reminder.
type Setting struct {
	HobbyID int64
	Hobby   string
	At      *day.Time // nil for no reminder
	Mailed  bool      // whether it would come by mail too
}

// Of returns the setting of one of the viewer's hobbies.
func (s *Service) Of(ctx context.Context, viewer account.Viewer, hobbyID int64) (_ Setting, err error) {
	defer fault.Wrap(&err, "read a reminder")
	return selectSetting(ctx, s.db, viewer.ID, hobbyID, s.post.Sender.Configured())
}

// All returns the settings of the viewer's active hobbies.
func (s *Service) All(ctx context.Context, viewer account.Viewer) (_ []Setting, err error) {
	defer fault.Wrap(&err, "list reminders")
	return selectSettings(ctx, s.db, viewer.ID, s.post.Sender.Configured())
}

// A reminder that is set within so many minutes after its time still comes today.
const grace = 15

// Fields returns a setting as its form shows it.
func (s Setting) Fields() edit.Fields {
	if s.At == nil {
		return edit.Fields{"hour": "", "minute": "0"}
	}
	return edit.Fields{"hour": strconv.Itoa(s.At.Hour), "minute": strconv.Itoa(s.At.Minute)}
}

// Set gives one of the viewer's hobbies a reminder, or for a nil time none, and returns the time that it then has.
// A time that is over starts tomorrow.
func (s *Service) Set(ctx context.Context, viewer account.Viewer, hobbyID int64, at *day.Time, version edit.Version) (_ *day.Time, err error) {
	defer fault.Wrap(&err, "set a reminder")
	saved, err := s.Of(ctx, viewer, hobbyID)
	if err != nil {
		return nil, err
	}
	form, sent := edit.Form{Version: version, Account: viewer.ID, SentAt: s.now()}, Setting{At: at}.Fields()
	err = s.db.InTx(ctx, func(tx *postgres.Tx) error {
		changes, err := edit.Apply(ctx, tx, form, saved.Fields(), func(m *edit.Merge) bool { return changesTime(m, sent) })
		switch {
		case err != nil || !changes:
			at = saved.At
			return err
		case at == nil:
			return deleteReminder(ctx, tx, hobbyID)
		}
		return s.Put(ctx, tx, viewer, hobbyID, *at)
	})
	return at, err
}

// changesTime takes the hour and the minute as one value: a change to either is in conflict with any made elsewhere.
func changesTime(m *edit.Merge, sent edit.Fields) bool {
	changed := cmp.Or(edit.Field(m, "hour", new(sent["hour"])), edit.Field(m, "minute", new(sent["minute"]))) != nil
	for name, value := range sent {
		if changed && m.Showed(name, value) && m.Moved(name) {
			m.Refuse(name)
		}
	}
	return changed
}

func check(at day.Time) error {
	return cmp.Or(fault.Range("hour", &at.Hour, 0, 23), fault.OneOf("minute", &at.Minute, day.Quarters))
}

// Put is Set for a caller that has checked whose the hobby is, and may be within a transaction.
func (s *Service) Put(ctx context.Context, db postgres.DB, viewer account.Viewer, hobbyID int64, at day.Time) (err error) {
	defer fault.Wrap(&err, "store a reminder")
	if err := check(at); err != nil {
		return err
	}
	calendar, now := viewer.Calendar(), s.now()
	dealtWith := calendar.Today(now)
	if calendar.MinutesPast(at, now) < grace {
		dealtWith--
	}
	return upsertReminder(ctx, db, hobbyID, at, dealtWith)
}
