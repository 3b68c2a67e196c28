package reminder

import (
	"context"
	"errors"

	"pastime/internal/account"
	"pastime/internal/notification"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/mail"
	"pastime/internal/platform/postgres"
)

const batchSize = 1000

// Post is how reminders go by mail. With no Sender they go to the inbox only.
type Post struct {
	Sender *mail.Sender
	Write  func(Letter) mail.Message // words the subject and the body
}

// Letter is what a reminder's mail says.
type Letter struct {
	Language    string
	HobbyID     int64
	Hobby       string
	Unsubscribe string // the token that Service.Unsubscribe takes
}

// SendDue sends each reminder whose time has come and whose day has not been dealt with.
// One that fails does not hold up the others.
func (s *Service) SendDue(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "send reminders")
	var failure error
	for after := int64(0); ; {
		rows, err := selectActive(ctx, s.db, after, batchSize)
		if err != nil || len(rows) == 0 {
			return errors.Join(failure, err)
		}
		for _, row := range rows {
			calendar, now := account.Viewer{Timezone: row.Timezone, DayStart: row.DayStart}.Calendar(), s.now()
			if today := calendar.Today(now); row.LastDay < today && calendar.MinutesPast(row.Time, now) >= 0 {
				if err := s.send(ctx, notification.Event{To: row.AccountID, Kind: notification.Reminder, Hobby: row.HobbyID, Day: today}); err != nil {
					failure = err
				}
			}
		}
		after = rows[len(rows)-1].HobbyID
	}
}

func (s *Service) send(ctx context.Context, e notification.Event) error {
	letter, err := s.stillToDo(ctx, e)
	if err != nil {
		return err
	}
	return s.db.InTx(ctx, func(tx *postgres.Tx) error {
		if ours, err := claimDay(ctx, tx, e.Hobby, e.Day); err != nil || !ours || letter == nil {
			return err
		}
		_, err := s.notifications.Send(ctx, tx, e)
		return err
	})
}

// stillToDo returns nil unless it is still that day, and the hobby is due and unrecorded.
func (s *Service) stillToDo(ctx context.Context, e notification.Event) (*Letter, error) {
	owner, err := s.accounts.Viewer(ctx, e.To)
	if err != nil {
		return nil, fault.UnlessGone(err)
	}
	tile, err := s.progress.Tile(ctx, owner, e.Hobby)
	if err != nil || tile.Today.Day != e.Day || !tile.ToDo() {
		return nil, fault.UnlessGone(err)
	}
	return &Letter{Language: owner.Language, HobbyID: e.Hobby, Hobby: tile.Hobby.Name}, nil
}

// StillToDo reports whether a reminder is still of use.
func (s *Service) StillToDo(ctx context.Context, e notification.Event) (_ bool, err error) {
	defer fault.Wrap(&err, "check a reminder")
	letter, err := s.stillToDo(ctx, e)
	return letter != nil, err
}

// mail looks again first, so that a retry after the mail server was away sends nothing stale.
func (s *Service) mail(ctx context.Context, e notification.Event) error {
	letter, err := s.stillToDo(ctx, e)
	if letter == nil {
		return err
	}
	owner := account.Viewer{ID: e.To}
	if setting, err := s.Of(ctx, owner, e.Hobby); err != nil || !setting.Mailed {
		return fault.UnlessGone(err)
	}
	email, err := s.accounts.Email(ctx, owner)
	if err != nil || email.Confirmed == "" {
		return fault.UnlessGone(err)
	}
	letter.Unsubscribe = email.Unsubscribe
	message := s.post.Write(*letter)
	message.To = email.Confirmed
	return s.post.Sender.Send(ctx, message)
}

// Unsubscribe stops the mailing of reminders for whoever got a letter with the token. They still come to the inbox.
func (s *Service) Unsubscribe(ctx context.Context, token string) (err error) {
	defer fault.Wrap(&err, "stop reminders by mail")
	owner, err := s.accounts.ByUnsubscribeToken(ctx, token)
	if err != nil {
		return err
	}
	return s.notifications.Mute(ctx, owner, notification.ReminderMail)
}
