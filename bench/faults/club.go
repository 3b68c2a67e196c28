package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"
)

// startClub has the author start a club, which the others join.
func (d *drill) startClub(ctx context.Context) error {
	a, err := d.author.insist(ctx, http.MethodPost, "/clubs", "name", "The drill", "joining", "open")
	d.club = a.id()
	for _, p := range d.people {
		if err == nil {
			_, err = p.insist(ctx, http.MethodPost, fmt.Sprintf("/clubs/%d/members", d.club))
		}
	}
	return err
}

// share puts a day's record in the club, or takes it out.
func (p *person) share(ctx context.Context, daysAgo int, on bool) error {
	day, clubs := p.drill.today.AddDate(0, 0, -daysAgo).Format(time.DateOnly), ""
	if on {
		clubs = fmt.Sprint(p.drill.club)
	}
	note := p.unique()
	a, err := p.insist(ctx, http.MethodPut, fmt.Sprintf("/hobbies/%d/days/%s", p.hobbies[0], day), "note", note, "audience", "public", "clubs", clubs)
	p.notes[a.id()], p.shares[fmt.Sprint(a.id())] = note, on
	return err
}

// checkShares holds both the records and the club's index of them to the ledger. Reading the club brings its index up to date.
func (p *person) checkShares(ctx context.Context) error {
	if a := p.try(ctx, http.MethodGet, fmt.Sprintf("/clubs/%d", p.drill.club)); a.status != http.StatusOK {
		return fmt.Errorf("the club's page got %d", a.status)
	}
	return errors.Join(
		p.compare(ctx, "share", switchedOn(p.shares), `SELECT id::text FROM records WHERE cardinality(clubs) > 0 AND account_id = `+me),
		p.compare(ctx, "entry in the club's index", switchedOn(p.shares), `SELECT record_id::text FROM club_records WHERE account_id = `+me),
	)
}
