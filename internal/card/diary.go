package card

import (
	"cmp"
	"context"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/mirror"
	"pastime/internal/platform/postgres"
)

// DiarySize is how many records a page of a diary has.
const DiarySize = 20

// The activities of this many of the latest records are offered as filters.
const recordsForFilters = 100

// DiaryQuery asks for a page of a diary.
type DiaryQuery struct {
	Before   day.Date // the cursor: the page has only earlier days. 0 for the latest
	Photos   bool     // only records that have any
	Activity string   // only records that have it; empty for all
}

// Diary is a page of one hobby's records, the latest day first.
type Diary struct {
	Query DiaryQuery
	Cards []Card
	Next  day.Date // the next page's Before; 0 on the last
	DiaryIndex
}

// DiaryIndex is what a whole diary can be turned to.
type DiaryIndex struct {
	First, Last *day.Date // nil if it is empty
	Activities  []string  // that were done lately, the most frequent first
}

// Diary returns those of a hobby's records that the viewer may see.
func (s *Service) Diary(ctx context.Context, viewer account.Viewer, h hobby.Hobby, q DiaryQuery) (d Diary, err error) {
	defer fault.Wrap(&err, "read a diary")
	d.Query = q
	if d.DiaryIndex, err = selectDiaryIndex(ctx, s.db, viewer.ID, h); err != nil || d.Last == nil {
		return d, err
	}
	q.Before = cmp.Or(q.Before, *d.Last+1)
	page, err := selectDiaryPage(ctx, s.db, viewer.ID, h, q)
	if err != nil {
		return d, err
	}
	if len(page.IDs) > DiarySize {
		page.IDs, d.Next = page.IDs[:DiarySize], day.Date(page.Days[DiarySize-1])
	}
	contents, err := postgres.Collect(ctx, s.db, scanContent, numberedContents, viewer.ID, page.IDs, page.Numbers)
	if err != nil {
		return d, err
	}
	d.Cards, err = s.withCounts(ctx, new(mirror.Pipeline), viewer, contents)
	return d, err
}

// ofHobby is SQL for the records of the account $2's hobby $3 that the viewer $1 may see.
const ofHobby = `visible_records($1) r WHERE r.account_id = $2 AND r.hobby_id = $3`

func selectDiaryIndex(ctx context.Context, db postgres.DB, viewer int64, h hobby.Hobby) (DiaryIndex, error) {
	return postgres.Row[DiaryIndex](ctx, db, `
		WITH latest AS (SELECT day, activity FROM `+ofHobby+` ORDER BY day DESC LIMIT $4)
		SELECT (SELECT day FROM `+ofHobby+` ORDER BY day LIMIT 1), (SELECT max(day) FROM latest),
			ARRAY(SELECT activity FROM latest WHERE activity <> '' GROUP BY activity ORDER BY count(*) DESC, max(day) DESC)`,
		viewer, h.AccountID, h.ID, recordsForFilters)
}

type diaryPage struct {
	IDs, Numbers []int64
	Days         []int32
}

// selectDiaryPage numbers its records as Content.Number says, and counts what came before them only once.
func selectDiaryPage(ctx context.Context, db postgres.DB, viewer int64, h hobby.Hobby, q DiaryQuery) (diaryPage, error) {
	return postgres.Row[diaryPage](ctx, db, `
		WITH page AS (
			SELECT id, day FROM `+ofHobby+` AND day < $4 AND $6 IN ('', activity)
				AND (NOT $5 OR (SELECT true FROM photos WHERE record_id = r.id LIMIT 1))
			ORDER BY day DESC LIMIT $7),
		earlier AS (
			SELECT count(*) AS seen, count(*) FILTER (WHERE audience = 'public') AS public FROM `+ofHobby+` AND day < (SELECT min(day) FROM page)),
		spanned AS (
			SELECT id, audience, count(*) OVER by_day AS seen, count(*) FILTER (WHERE audience = 'public') OVER by_day AS public
			FROM `+ofHobby+` AND day BETWEEN (SELECT min(day) FROM page) AND (SELECT max(day) FROM page) WINDOW by_day AS (ORDER BY day))
		SELECT array_agg(id), array_agg(number), array_agg(day - date 'epoch') FROM (
			SELECT id, day, CASE WHEN audience = 'public' AND $1 <> $2 THEN e.public + s.public ELSE e.seen + s.seen END AS number
			FROM page JOIN spanned s USING (id), earlier e ORDER BY day DESC) numbered`,
		viewer, h.AccountID, h.ID, q.Before, q.Photos, q.Activity, DiarySize+1)
}
