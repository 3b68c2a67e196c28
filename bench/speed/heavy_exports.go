package main

import (
	"context"
	"net/http"
	"slices"

	"pastime/internal/platform/postgres"
)

// exportOf wants the last file's name twice, and the second is in the index, which only a whole zip has.
func exportOf(who member) call {
	return call{path: "/settings/export", cookie: who.cookie, status: http.StatusOK, marks: []mark{{"records.csv", 2}}}
}

func (s *stage) exportBurden(who member) burden {
	return burden{work: s.asks(slices.Repeat([]call{exportOf(who)}, 8)...), errand: s.asks(exportOf(s.veterans[1]))}
}

// newDiarist has 40 hobbies, each with so many days whose notes are so many digests of 32 characters.
func (s *stage) newDiarist(ctx context.Context, days, digests int) (member, error) {
	who, err := s.newMember(ctx)
	if err != nil {
		return who, err
	}
	hobbies, err := s.addHobbies(ctx, who, 40)
	if err != nil {
		return who, err
	}
	return who, postgres.Exec(ctx, s.db, `
		INSERT INTO records (hobby_id, account_id, day, note, sticker, minutes, audience, created_at)
		SELECT h, $1, date '2010-01-01' + d, (SELECT string_agg(md5(concat(h, d, n % 50)), '') FROM generate_series(1, $4::int) n),
			'calm', 20, 'private', now()
		FROM unnest($2::bigint[]) h, generate_series(1, $3::int) d`, who.id, hobbies, days, digests)
}

func (s *stage) longExports(ctx context.Context) (burden, error) {
	who, err := s.newDiarist(ctx, 3650, 6)
	return s.exportBurden(who), err
}

func (s *stage) wordyExports(ctx context.Context) (burden, error) {
	other, err := s.newDiarist(ctx, 2500, 1)
	if err != nil {
		return burden{}, err
	}
	who, err := s.newDiarist(ctx, 500, 312)
	if err != nil {
		return burden{}, err
	}
	return s.exportBurden(who), postgres.Exec(ctx, s.db, `
		WITH cheers AS (
			INSERT INTO reactions (record_id, account_id, kind, counted, created_at) SELECT id, $1, 1, false, now() FROM records WHERE account_id = $2)
		INSERT INTO comments (record_id, account_id, body, created_at) SELECT id, $1, repeat(note, 6), now() FROM records WHERE account_id = $2`,
		who.id, other.id)
}
