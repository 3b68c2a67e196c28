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
	Query      DiaryQuery
	Cards      []Card
	Next       day.Date // the next page's Before; 0 on the last
	Days       day.List // of the whole diary
	Activities []string // that were done lately, the most frequent first
}

// Diary returns those of a hobby's records that the viewer may see.
func (s *Service) Diary(ctx context.Context, viewer account.Viewer, h hobby.Hobby, q DiaryQuery) (d Diary, err error) {
	defer fault.Wrap(&err, "read a diary")
	var public day.List
	d.Query = q
	if d.Days, public, err = selectDays(ctx, s.db, viewer.ID, h); err != nil || len(d.Days) == 0 {
		return d, err
	}
	q.Before = cmp.Or(q.Before, d.Days[len(d.Days)-1]+1)
	page, err := selectDiaryPage(ctx, s.db, viewer.ID, h, q, d.Days[max(0, len(d.Days)-recordsForFilters)])
	if err != nil {
		return d, err
	}
	contents, err := postgres.Collect(ctx, s.db, scanContent, unnumberedContents, viewer.ID, page.IDs)
	if err != nil {
		return d, err
	}
	if d.Activities = page.Activities; len(contents) > DiarySize {
		contents, d.Next = contents[:DiarySize], contents[DiarySize-1].Day
	}
	for _, c := range contents {
		if c.Number = d.Days.Before(c.Day) + 1; c.Audience == hobby.Public && h.AccountID != viewer.ID {
			c.Number = public.Before(c.Day) + 1
		}
		c.Gold = h.Milestone(c.Number)
	}
	d.Cards, err = s.withCounts(ctx, new(mirror.Pipeline), viewer, contents)
	return d, err
}

// selectDays returns the days that the viewer may see and, unless the hobby is their own, the public ones among those.
func selectDays(ctx context.Context, db postgres.DB, viewer int64, h hobby.Hobby) (seen, public day.List, err error) {
	var all, some []int32
	err = db.QueryRow(ctx, `
		SELECT array_agg(day), array_agg(day) FILTER (WHERE $1 <> $2 AND audience = 'public') FROM (
			SELECT day - date 'epoch' AS day, audience FROM visible_records($1) r WHERE account_id = $2 AND hobby_id = $3 ORDER BY r.day) r`,
		viewer, h.AccountID, h.ID).Scan(&all, &some)
	return day.ListOf(all), day.ListOf(some), err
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
			SELECT activity FROM visible_records($1) WHERE account_id = $7 AND hobby_id = $2 AND day >= $8 AND activity <> ''
			GROUP BY activity ORDER BY count(*) DESC, max(day) DESC)`,
		viewer, h.ID, q.Before, q.Photos, q.Activity, DiarySize+1, h.AccountID, since)
}
