package challenge

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// Prompt is what one challenge asks for on one day.
type Prompt struct {
	ChallengeID, ClubID int64
	Challenge, Text     string
	Number              int // of the day, from 1
}

// Prompts lists a day's prompts in some of the viewer's clubs, if that day has come for them.
func (s *Service) Prompts(ctx context.Context, viewer account.Viewer, clubs hobby.Clubs, d day.Date) (_ []Prompt, err error) {
	defer fault.Wrap(&err, "read a day's prompts")
	if clubs == "" || d > s.today(viewer) {
		return nil, nil
	}
	return postgres.Rows[Prompt](ctx, s.db, `
		SELECT id, club_id, name, prompts[number], number FROM challenges, LATERAL (SELECT $3::date - first_day + 1 AS number) nth
		WHERE club_id = ANY($2) AND club_id = ANY(clubs_of($1)) AND last_day >= $3 AND prompts[number] <> '' ORDER BY id`, viewer.ID, clubs.IDs(), d)
}

// OwnDays lists the days of a challenge for which the viewer has shared a record.
func (s *Service) OwnDays(ctx context.Context, viewer account.Viewer, c Challenge) (_ []day.Date, err error) {
	defer fault.Wrap(&err, "list one's own days of a challenge")
	return postgres.Values[day.Date](ctx, s.db, `
		SELECT DISTINCT day FROM club_records WHERE club_id = $1 AND account_id = $2 AND day BETWEEN $3 AND $4`, c.ClubID, viewer.ID, c.First, c.Last)
}
