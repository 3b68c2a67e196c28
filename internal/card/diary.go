package card

import (
	"cmp"
	"context"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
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
	Query      DiaryQuery
	Cards      []Card
	Next       day.Date // the next page's Before; 0 on the last
	Days       day.List // of the whole diary
	Activities []string // that were done lately, the most frequent first
}

// Diary returns those of a hobby's records that the viewer may see.
func (s *Service) Diary(ctx context.Context, viewer account.Viewer, h hobby.Hobby, q DiaryQuery) (d Diary, err error) {
	defer fault.Wrap(&err, "read a diary")
	d.Query = q
	if d.Days, err = selectDays(ctx, s.db.Batched(), viewer.ID, h); err != nil || len(d.Days) == 0 {
		return d, err
	}
	q.Before = cmp.Or(q.Before, d.Days[len(d.Days)-1]+1)
	page, err := selectDiaryPage(ctx, s.db, viewer.ID, h, q, d.Days[max(0, len(d.Days)-recordsForFilters)])
	if err != nil {
		return d, err
	}
	if d.Cards, err = s.List(ctx, viewer, page.IDs); len(d.Cards) > DiarySize {
		d.Cards, d.Next = d.Cards[:DiarySize], d.Cards[DiarySize-1].Day
	}
	d.Activities = page.Activities
	return d, err
}

func selectDays(ctx context.Context, db postgres.DB, viewer int64, h hobby.Hobby) (day.List, error) {
	return postgres.Value[day.List](ctx, db, `SELECT `+day.ListSQL(`visible_records_of($1, $2) WHERE hobby_id = $3`), viewer, h.AccountID, h.ID)
}

type diaryPage struct {
	IDs        []int64  // one more than a page, if there are more
	Activities []string // of the days since a date
}

func selectDiaryPage(ctx context.Context, db postgres.DB, viewer int64, h hobby.Hobby, q DiaryQuery, since day.Date) (diaryPage, error) {
	return postgres.Row[diaryPage](ctx, db, `
		SELECT ARRAY(
			SELECT id FROM `+walk(`day < $3`, `DESC`)+`
				AND (NOT $4 OR (SELECT true FROM photos WHERE record_id = r.id LIMIT 1))
				AND ($5 = '' OR (SELECT activity = $5 FROM records WHERE id = r.id))
			ORDER BY day DESC LIMIT $6),
		ARRAY(
			SELECT activity FROM visible_records_of($1, $7) WHERE hobby_id = $2 AND day >= $8 AND activity <> ''
			GROUP BY activity ORDER BY count(*) DESC, max(day) DESC)`,
		viewer, h.ID, q.Before, q.Photos, q.Activity, DiarySize+1, h.AccountID, since)
}
