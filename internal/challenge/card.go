package challenge

import (
	"cmp"
	"context"

	"pastime/internal/account"
	"pastime/internal/club"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
	"pastime/internal/record"
)

// Card is what a challenge leaves to someone who took part. It is theirs alone to see, and stays if they leave the club.
type Card struct {
	ChallengeID int64 // 0 if they can no longer open the challenge
	Club, Name  string
	day.Range
	Days, Minutes int
	Cover         photo.Photo // its ID is 0 if they have none
	Colour        hobby.Colour
	Character     hobby.Character
}

// Cards lists the viewer's cards, the latest first.
func (s *Service) Cards(ctx context.Context, viewer account.Viewer) (cards []Card, err error) {
	defer fault.Wrap(&err, "list challenge cards")
	if err := s.clubs.CatchUp(ctx, viewer); err != nil {
		return nil, err
	}
	rows, err := postgres.Rows[struct {
		Card
		Category hobby.Category
	}](ctx, s.db, `
		SELECT coalesce((SELECT id FROM challenges WHERE id = p.challenge_id AND club_id = ANY((SELECT clubs_of($1))::bigint[])), 0),
			p.club, p.name, p.first_day, p.last_day, done.days, done.minutes, coalesce((SELECT `+photo.JSON+` FROM photos p WHERE id = done.cover), '{}'),
			h.colour, h.character, h.category
		FROM challenge_parts p, LATERAL (
			SELECT count(DISTINCT day) AS days, sum(minutes) AS minutes, mode() WITHIN GROUP (ORDER BY hobby_id) AS hobby,
				max((SELECT min(id) FROM photos WHERE record_id = r.id)) AS cover
			FROM records r WHERE id = ANY(p.records) AND account_id = $1 AND day BETWEEN p.first_day AND p.last_day) done
		JOIN hobbies h ON h.id = done.hobby
		WHERE p.account_id = $1 AND NOT p.sits_out AND p.last_day < $2 ORDER BY p.last_day DESC, p.id DESC`, viewer.ID, s.today(viewer))
	for _, r := range rows {
		r.Character = hobby.Hobby{Category: r.Category, Picked: r.Character}.Character()
		cards = append(cards, r.Card)
	}
	return cards, err
}

// Kept is a card as an archive has it.
type Kept struct {
	Club string `json:"club"`
	Name string `json:"name"`
	day.Range
	Records []KeptDay `json:"records"`
}

// KeptDay names one of the records that a card counts.
type KeptDay struct {
	Hobby string   `json:"hobby"`
	Day   day.Date `json:"day"`
}

// Check tidies the text and refuses what is out of bounds.
func (k *Kept) Check() error {
	if k.First < record.Earliest || k.Last < k.First || k.Len() > MaxDays {
		return fault.Field("last", "error.not_a_date")
	}
	return cmp.Or(text.Line("club", &k.Club, club.MaxName), text.Line("name", &k.Name, MaxName), text.Required("name", &k.Name))
}

// Restore gives an account a checked card for the records of it that they have, unless they have that card.
func Restore(ctx context.Context, tx *postgres.Tx, owner int64, k Kept) error {
	var names []string
	var days []day.Date
	for _, r := range k.Records {
		names, days = append(names, text.Key(text.Mend(r.Hobby))), append(days, r.Day)
	}
	return postgres.Exec(ctx, tx, `
		INSERT INTO challenge_parts (account_id, club, name, first_day, last_day, records)
		SELECT $1, $2, $3, $4, $5, array_agg(DISTINCT r.id) FROM unnest($6::text[], $7::date[]) kept (name_key, day)
		JOIN hobbies h ON h.account_id = $1 AND h.name_key = kept.name_key JOIN records r ON r.hobby_id = h.id AND r.day = kept.day
		WHERE NOT EXISTS (
			SELECT FROM challenge_parts p WHERE account_id = $1 AND (club, name, first_day, last_day) = ($2, $3, $4, $5)
				AND EXISTS (SELECT FROM records WHERE id = ANY(p.records)))
		HAVING count(*) > 0`, owner, k.Club, k.Name, k.First, k.Last, names, days)
}
