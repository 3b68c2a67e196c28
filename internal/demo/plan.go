package demo

import "time"

// The size of the site, for each account but the admin.
const (
	recordsEach   = 10
	reactionsEach = 50
	historyDays   = 90
)

const (
	oneDay  = 24 * time.Hour
	history = historyDays * oneDay
)

// plan is what the steps must agree on. Each row's id is its place in its slice, counted from 1.
type plan struct {
	Options
	people  []person // the admin first
	hobbies []pursuit
	records []entry // oldest first, as search and ties take a higher id for a newer record
}

func newPlan(o Options) (*plan, error) {
	books, err := loadPhrasebooks()
	if err != nil {
		return nil, err
	}
	o.Now = o.Now.Truncate(time.Second)
	p := &plan{Options: o, records: make([]entry, 0, o.Accounts*recordsEach+3*adminDays)}
	if err := p.planPeople(books); err != nil {
		return nil, err
	}
	p.planAdminHobbies()
	p.planHobbies()
	p.orderRecords()
	p.planReactions()
	p.dealNotes()
	return p, nil
}

func idAt(place int) int64 { return int64(place) + 1 }
