package notification_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/notification"
	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
)

// addChannel returns what a new channel gets.
func (s scene) addChannel(name string, kinds ...notification.Kind) func() []notification.Event {
	delivered := make(chan notification.Event, 10)
	s.Notifications.AddChannel(notification.Channel{Name: name, Kinds: kinds, Deliver: func(_ context.Context, e notification.Event) error {
		delivered <- e
		return nil
	}})
	return func() (all []notification.Event) {
		for len(delivered) > 0 {
			all = append(all, <-delivered)
		}
		return all
	}
}

func TestEachNewNotificationGoesOnceToTheChannelsOfItsKind(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	everything := s.addChannel("everything", notification.Switches...)
	comments := s.addChannel("comments", notification.Comment)
	require.NoError(t, s.Notifications.Mute(t.Context(), s.mina.ID, notification.Follow))

	s.Follow(s.ben, s.mina)
	s.Comment(s.mina, s.record, 0, "To myself")
	said := s.Comment(s.ben, s.record, 0, "Bravo")
	s.RunInBackground()
	s.AwaitJobs("fan-out")
	s.AwaitJobs("deliver")

	comment := notification.Event{To: s.mina.ID, Kind: notification.Comment, Actor: s.ben.ID, Record: s.record, Comment: said}
	assert.Equal(t, []notification.Event{comment}, comments())
	assert.Equal(t, []notification.Event{comment}, everything())
}

// reminderMail is a job as a database of schema 11 has it.
type reminderMail struct {
	Account int64    `json:"account"`
	Hobby   int64    `json:"hobby"`
	Day     day.Date `json:"day"`
}

func (reminderMail) Kind() string { return "reminder-mail" }

func TestAReminderThatWasQueuedBeforeAnUpgradeIsStillMailed(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	mailed := s.addChannel(notification.Mail, notification.Reminder)
	today := s.Today(s.mina)
	require.NoError(t, s.DB.InTx(t.Context(), func(tx *postgres.Tx) error { return s.Jobs.Enqueue(t.Context(), tx, reminderMail{s.mina.ID, 1, today}) }))

	s.RunInBackground()
	s.AwaitJobs("reminder-mail")

	assert.Equal(t, []notification.Event{{To: s.mina.ID, Hobby: 1, Day: today}}, mailed())
}
