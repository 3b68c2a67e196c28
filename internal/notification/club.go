package notification

import (
	"context"
	"time"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// The reasons of ClubNews. A club's news of one reason and day is one entry.
const (
	Shared    = "record"
	Pinned    = "notice"
	Started   = "challenge"
	Asked     = "request"
	Joined    = "joined"
	Approved  = "approved"
	Appointed = "organiser"
)

// The reasons of a ClubWord.
const (
	Removed  = "removed"
	TakenOut = "taken_out"
	Closed   = "closed"
	Reopened = "reopened"
	Deleted  = "deleted" // It names no club.
)

// clubRecordsKept is shorter than Kept, as a large club has many of these each day.
const clubRecordsKept = 14 * 24 * time.Hour

type clubJob struct {
	Event
	At time.Time `json:"at"`
}

func (clubJob) Kind() string { return "club-news" }

// AnnounceToClub has the members of the event's club told of it once tx commits. It costs one row, however many they are.
func (s *Service) AnnounceToClub(ctx context.Context, tx *postgres.Tx, news Event) (err error) {
	defer fault.Wrap(&err, "announce club news")
	news.Kind = ClubNews
	return s.queue.Enqueue(ctx, tx, clubJob{news, s.now()})
}

// tellClub leaves out those who have joined since. Whether each may see the news is asked when they read it.
func (s *Service) tellClub(ctx context.Context, job clubJob) error {
	return fault.UnlessGone(s.db.InTx(ctx, func(tx *postgres.Tx) error {
		members, err := postgres.Values[int64](ctx, tx, `
			SELECT account_id FROM club_members WHERE club_id = $1 AND NOT muted AND joined_at <= $2 ORDER BY 1`, job.Club, job.At)
		if err == nil {
			_, err = s.sendTo(ctx, tx, members, job.Event, job.At)
		}
		return err
	}))
}

// TellOrganisers sends news to those of its club's organisers who have not muted it.
func (s *Service) TellOrganisers(ctx context.Context, tx *postgres.Tx, news Event) (err error) {
	defer fault.Wrap(&err, "tell a club's organisers")
	organisers, err := postgres.Values[int64](ctx, tx, `SELECT account_id FROM club_members WHERE club_id = $1 AND organiser AND NOT muted`, news.Club)
	if news.Kind = ClubNews; err == nil {
		_, err = s.sendTo(ctx, tx, organisers, news, s.now())
	}
	return err
}

// Retract deletes all of a club's news of one reason.
func (s *Service) Retract(ctx context.Context, tx *postgres.Tx, news Event) (err error) {
	defer fault.Wrap(&err, "take back club news")
	told, err := postgres.Values[int64](ctx, tx, `
		DELETE FROM notifications WHERE club_id = $1 AND kind = 'club' AND reason = $2 RETURNING account_id`, news.Club, news.Reason)
	s.recountAfter(tx, told...)
	return err
}

// clubNewsStands is SQL that says whether the club news n is still true, and $1 still a member.
const clubNewsStands = `(
	SELECT CASE n.reason
		WHEN 'record' THEN (SELECT m.club_id = ANY(clubs) FROM records WHERE id = n.record_id)
		WHEN 'notice' THEN c.notice <> ''
		WHEN 'request' THEN m.organiser AND (SELECT true FROM club_requests WHERE club_id = m.club_id AND account_id = n.actor_id)
		WHEN 'joined' THEN (SELECT true FROM club_members WHERE club_id = m.club_id AND account_id = n.actor_id)
		WHEN 'organiser' THEN m.organiser
		ELSE true END
	FROM club_members m JOIN clubs c ON c.id = m.club_id WHERE m.club_id = n.club_id AND m.account_id = $1 AND NOT c.closed)`
