package reminder_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/config"
	"pastime/internal/platform/day"
	"pastime/internal/platform/mail/mailtest"
	"pastime/internal/platform/rediskey"
	"pastime/internal/platform/testenv"
	"pastime/views/ui"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func remind(t *testing.T, site *apptest.Site, owner account.Viewer, name string, hour int) int64 {
	t.Helper()
	id := site.Hobby(owner, name, hobby.Private)
	site.SetReminder(id, hour)
	return id
}

// sentAt runs the job on two instances at once, and returns how many reminders the person has had.
func sentAt(t *testing.T, site *apptest.Site, owner account.Viewer, wall string) int {
	t.Helper()
	at, err := time.ParseInLocation("2006-01-02 15:04", wall, owner.Calendar().Zone)
	require.NoError(t, err)
	site.Env.Clock.Set(at)
	testenv.Together(t, 2, func(int) error { return site.Reminders.SendDue(t.Context()) })
	return len(site.Told(owner))
}

func TestAReminderComesOnceADayAtThePersonsOwnHour(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.PersonIn("mina", "Asia/Seoul", 0) // It is 21:00 there.
	id := remind(t, site, mina, "Guitar", 20)
	assert.Equal(t, 0, sentAt(t, site, mina, "2026-03-11 21:15"))
	assert.Equal(t, 0, sentAt(t, site, mina, "2026-03-12 19:59"))
	assert.Equal(t, 1, sentAt(t, site, mina, "2026-03-12 20:00"))
	site.SetReminder(id, 22)
	assert.Equal(t, 1, sentAt(t, site, mina, "2026-03-12 22:00"))
	assert.Equal(t, 2, sentAt(t, site, mina, "2026-03-15 23:30"), "days on which the site was down are not made up")
}

func TestAnHourAfterMidnightEndsALateDayAndASkippedHourStillComes(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	owl := site.PersonIn("owl", "Europe/Berlin", 4)
	remind(t, site, owl, "Guitar", 2)
	assert.Equal(t, 0, sentAt(t, site, owl, "2026-03-28 23:00"))
	assert.Equal(t, 1, sentAt(t, site, owl, "2026-03-29 03:00"))
	assert.Equal(t, 1, sentAt(t, site, owl, "2026-03-29 04:00"))
}

func TestNoReminderComesForAHobbyThatNeedsNone(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	today := site.Today(mina)
	site.Record(mina, remind(t, site, mina, "Recorded", 20), today, "")
	site.SetPaused(remind(t, site, mina, "Paused", 20), today, today)
	site.SetArchived(remind(t, site, mina, "Archived", 20))
	met := remind(t, site, mina, "Met", 20)
	site.Env.Exec(t, `UPDATE targets SET per_week = 1 WHERE hobby_id = $1`, met)
	site.Record(mina, met, today-1, "")
	site.Hobby(mina, "Not asked for", hobby.Private)
	assert.Zero(t, sentAt(t, site, mina, "2026-03-11 20:00"))
}

func TestAReminderIsMailedOnceInThePersonsLanguage(t *testing.T) {
	t.Parallel()
	server := mailtest.Start(t)
	site := apptest.New(t, func(c *config.Config) { c.SMTPURL, c.MailFrom = server.URL, "site@example.com" })
	mina := site.Person("mina")
	site.Env.Exec(t, `UPDATE accounts SET email = 'mina@example.com', language = 'ko'`)
	site.Env.ExpireKeys(t, rediskey.Viewer)
	id := remind(t, site, mina, "기타", 20)
	remind(t, site, site.Person("ben"), "No address", 20)
	require.Equal(t, 1, sentAt(t, site, mina, "2026-03-11 20:00"))

	site.RunInBackground()
	site.AwaitJobs("deliver")
	mails := server.Messages()
	require.Len(t, mails, 1)
	assert.Equal(t, "오늘 기타 잠깐 어때요?", mails[0].Subject)
	assert.Contains(t, mails[0].Body, site.Config.URL+ui.ReminderPath(id))
}

func TestAReminderComesAtItsQuarterHourAndOnlyOnDaysThatAreDue(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.PersonIn("mina", "Asia/Kathmandu", 0)
	id, err := site.Hobbies.Create(t.Context(), mina, hobby.Change{Name: new("Running"), Rhythm: &hobby.Rhythm{Weekdays: 1 << time.Friday}})
	require.NoError(t, err)
	_, err = site.Reminders.Set(t.Context(), mina, id, &day.Time{Hour: 20, Minute: 45}, "")
	require.NoError(t, err)

	assert.Equal(t, 0, sentAt(t, site, mina, "2026-03-12 21:00"), "Thursday is a rest day")
	assert.Equal(t, 0, sentAt(t, site, mina, "2026-03-13 20:30"))
	assert.Equal(t, 1, sentAt(t, site, mina, "2026-03-13 20:45"))
}
