package demo

import (
	"fmt"
	"strconv"
	"time"

	"pastime/internal/account"
	"pastime/internal/platform/day"
)

// admin is the admin's place among the people, which leaves place N to userN.
const admin = 0

type person struct {
	book     *phrasebook
	calendar day.Calendar
	joined   time.Time // before anyone's history, so that anyone may react to anything in it
	sociable float64   // how readily they respond to others
}

func (p *plan) planPeople(books []*phrasebook) error {
	d := newDice("people")
	p.people = make([]person, 1+p.Accounts)
	p.people[admin] = person{books[0], day.Calendar{Zone: time.UTC}, p.Now.Add(-(adminDays + 2) * oneDay), 2}
	for n := 1; n <= p.Accounts; n++ {
		book := books[(n-1)%len(books)]
		zone, err := day.Zone(pick(d, book.Zones))
		if err != nil {
			return err
		}
		earlier := oneDay + history/time.Duration(p.Accounts)*time.Duration(p.Accounts-n)
		p.people[n] = person{book, day.Calendar{Zone: zone}, p.Now.Add(-history - earlier), d.heavy(1)}
	}
	return nil
}

func (p *plan) accountRows(yield func([]any) bool) {
	d := newDice("accounts")
	for n, who := range p.people {
		username, name, weekStart := Username, "Demo Admin", time.Monday
		if n != admin {
			username = "user" + strconv.Itoa(n)
			name = fmt.Sprintf(who.book.Nickname, pick(d, who.book.Adjectives), pick(d, who.book.Animals))
			if d.chance(0.25) {
				weekStart = time.Sunday
			}
		}
		if !yield([]any{
			idAt(n), username, account.UsernameKey(username), name, p.PasswordHash,
			who.calendar.Zone.String(), int(weekStart), who.book.Language, n == admin, who.joined,
		}) {
			return
		}
	}
}
