// Package challenge owns a club's challenges, and the cards that they leave.
//
// Every member takes part, unless they sit it out. Whatever they share with the club for one of its days counts.
package challenge

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/club"
	"pastime/internal/notification"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
)

// Limits.
const (
	MaxName   = 60
	MaxDays   = 366
	MaxPrompt = 200
	MaxAhead  = 20 // of one club's challenges that are not over
	MaxInAll  = 500
)

// Measure is what a challenge adds up.
type Measure string

// The measures.
const (
	Days    Measure = "days"
	Minutes Measure = "minutes"
	Amount  Measure = "amount"
)

// Measures lists them. The first is the default.
var Measures = []Measure{Days, Minutes, Amount}

// Challenge is a challenge as one member sees it.
type Challenge struct {
	ID, ClubID int64
	Club, Name string
	day.Range
	Measure  Measure
	Goal     amount.Amount // for all members together, in the measure; 0 if there is none
	Unit     string        // of an Amount
	Prompts  []string      // from the first day up to the viewer's today; a day without one has an empty one, or is left off the end
	Prompted int           // days that have a prompt, with those still to come

	SitsOut bool // the viewer
	Totals
	HobbyID  int64 // the viewer's hobby for it; 0 if they have linked none to the club, or several that would do
	RecordID int64 // what the viewer has shared with the club for their today, if anything
}

// Totals is what the members whom the viewer may see have done together.
type Totals struct {
	Days, Minutes int
	Amount        amount.Amount
	People, Today int // who take part; and who have recorded the viewer's today, on their own calendar
}

// Done returns the total in the challenge's measure.
func (c Challenge) Done() amount.Amount {
	return map[Measure]amount.Amount{Days: amount.Amount(c.Days) * amount.One, Minutes: amount.Amount(c.Minutes) * amount.One, Amount: c.Amount}[c.Measure]
}

// PromptOn returns a day's prompt, if it has one and its day has come.
func (c Challenge) PromptOn(d day.Date) string {
	if i := int(d - c.First); i >= 0 && i < len(c.Prompts) {
		return c.Prompts[i]
	}
	return ""
}

// Service manages challenges.
type Service struct {
	db            *postgres.Pool
	clubs         *club.Service
	notifications *notification.Service
	now           day.Clock
}

// New returns the service.
func New(db *postgres.Pool, clubs *club.Service, notifications *notification.Service, events *event.Bus, now day.Clock) *Service {
	events.Shares.Subscribe(tally)
	events.Left.Subscribe(dropParts)
	return &Service{db: db, clubs: clubs, notifications: notifications, now: now}
}

// Get returns a challenge of one of the viewer's clubs.
func (s *Service) Get(ctx context.Context, viewer account.Viewer, id int64) (_ Challenge, err error) {
	defer fault.Wrap(&err, "read a challenge")
	if err := s.clubs.CatchUp(ctx, viewer); err != nil {
		return Challenge{}, err
	}
	return postgres.Row[Challenge](ctx, s.db, challenges(`id = $3`), viewer.ID, s.today(viewer), id)
}

// resultsDays is for how many days after its last a challenge is still shown.
const resultsDays = 7

// Current lists those of a club's challenges that are running, are to come or have just ended.
func (s *Service) Current(ctx context.Context, viewer account.Viewer, clubID int64) (_ []Challenge, err error) {
	defer fault.Wrap(&err, "list a club's current challenges")
	return postgres.Rows[Challenge](ctx, s.db, challenges(`club_id = $3 AND last_day >= $2::date - $4::int`), viewer.ID, s.today(viewer), clubID, resultsDays)
}

// Today lists the running challenges that the viewer takes part in, and those whose card they have just earned.
func (s *Service) Today(ctx context.Context, viewer account.Viewer) (_ []Challenge, err error) {
	defer fault.Wrap(&err, "list today's challenges")
	if !viewer.InClub {
		return nil, nil
	}
	if err := s.clubs.CatchUp(ctx, viewer); err != nil {
		return nil, err
	}
	return postgres.Rows[Challenge](ctx, s.db.Batched(), challenges(`
		first_day <= $2 AND last_day >= $2::date - $3::int AND coalesce(
			(SELECT NOT sits_out AND (days > 0 OR last_day >= $2) FROM challenge_parts WHERE challenge_id = challenges.id AND account_id = $1),
			last_day >= $2)`), viewer.ID, s.today(viewer), resultsDays)
}

// Listed is a challenge in the list of all of a club's.
type Listed struct {
	ID   int64
	Name string
	day.Range
}

// All lists the challenges of one of the viewer's clubs, the latest first.
func (s *Service) All(ctx context.Context, viewer account.Viewer, clubID int64) (_ []Listed, err error) {
	defer fault.Wrap(&err, "list a club's challenges")
	return postgres.Rows[Listed](ctx, s.db, `
		SELECT id, name, first_day, last_day FROM challenges WHERE club_id = $2 AND $2 = ANY(clubs_of($1)) ORDER BY first_day DESC, id DESC`, viewer.ID, clubID)
}

// mostNamed is how many of those who took part a results page shows.
const mostNamed = 100

// TookPart returns the first few members who have recorded toward a challenge, in the order in which they joined its club,
// and how many people have, with those who left after its end.
func (s *Service) TookPart(ctx context.Context, viewer account.Viewer, c Challenge) (people []account.Author, total int, err error) {
	defer fault.Wrap(&err, "list who took part")
	const counts = `p.challenge_id = $2 AND p.days > 0 AND NOT p.sits_out`
	people, err = postgres.Rows[account.Author](ctx, s.db, `
		SELECT a.id, a.username, a.name, a.avatar FROM (
			SELECT m.account_id, m.id FROM visible_members($1, $3) m JOIN challenge_parts p USING (account_id) WHERE `+counts+` ORDER BY m.id LIMIT $4) m
		JOIN accounts a ON a.id = m.account_id ORDER BY m.id`, viewer.ID, c.ID, c.ClubID, mostNamed)
	if err != nil {
		return nil, 0, err
	}
	total, err = postgres.Value[int](ctx, s.db, `
		SELECT count(*) FROM challenge_parts p WHERE `+counts+` AND account_id NOT IN (SELECT id FROM unseen_accounts($1))`, viewer.ID, c.ID)
	return people, total, err
}

// SitOut takes the viewer out of a challenge that is not over, or has them join in again, with all that they have shared for its days.
func (s *Service) SitOut(ctx context.Context, viewer account.Viewer, id int64, out bool) (err error) {
	defer fault.Wrap(&err, "join or leave a challenge")
	c, err := s.Get(ctx, viewer, id)
	switch {
	case err != nil || c.SitsOut == out:
		return err
	case c.Last < s.today(viewer):
		return fault.Field("", "challenge.is_over")
	}
	return postgres.NotFound(postgres.Exec(ctx, s.db, `
		INSERT INTO challenge_parts (challenge_id, account_id, sits_out, club, name, first_day, last_day) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (challenge_id, account_id) DO UPDATE SET sits_out = $3`, id, viewer.ID, out, c.Club, c.Name, c.First, c.Last))
}

func (s *Service) today(viewer account.Viewer) day.Date { return viewer.Calendar().Today(s.now()) }
