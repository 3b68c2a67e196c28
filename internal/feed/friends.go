package feed

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/card"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/record"
)

// mostOfFriends is how many of their records FriendsToday returns.
const mostOfFriends = 6

// FriendsToday returns the latest records that the viewer's friends have made for their own today.
func (s *Service) FriendsToday(ctx context.Context, viewer account.Viewer) (_ []card.Card, err error) {
	defer fault.Wrap(&err, "read friends' records of today")
	now := s.now()
	lately, err := selectOfFriends(ctx, s.db, viewer.ID, day.Of(now.UTC())-2) // No calendar is further behind.
	if err != nil {
		return nil, err
	}
	var ids []int64
	for _, r := range lately {
		if r.Day == (account.Viewer{Timezone: r.Timezone, DayStart: r.DayStart}).Calendar().Today(now) && len(ids) < mostOfFriends {
			ids = append(ids, r.ID)
		}
	}
	return s.from.Cards.List(ctx, viewer, ids)
}

// friendsRecord has its author's clock.
type friendsRecord struct {
	ID       int64
	Day      day.Date
	Timezone string
	DayStart int
}

func selectOfFriends(ctx context.Context, db postgres.DB, viewer int64, since day.Date) ([]friendsRecord, error) {
	return postgres.Rows[friendsRecord](ctx, db, `
		SELECT r.id, r.day, a.timezone, a.day_start
		FROM follows f JOIN follows back ON back.follower_id = f.followee_id AND back.followee_id = $1
		JOIN accounts a ON a.id = f.followee_id
		JOIN visible_records($1) r ON r.account_id = a.id AND r.day >= $2
		WHERE f.follower_id = $1 ORDER BY `+record.SharedAt+` DESC, r.id DESC LIMIT 200`, viewer, since)
}
