package main

import (
	"context"
	"fmt"
	"net/http"
	"time"
)

// add adds a minute and one of the unit to a day, and sends it again until that is acknowledged.
func (p *person) add(ctx context.Context) error {
	day := p.drill.today.Format(time.DateOnly)
	_, err := p.insist(ctx, http.MethodPost, fmt.Sprintf("/hobbies/%d/days/%s/additions", p.counted, day), "once", p.unique(), "minutes", "1", "amount", "1")
	p.additions++
	return err
}

// toggleTimer starts the timer, or stops it and says that it ran for a minute. So a fault may come while it runs.
func (p *person) toggleTimer(ctx context.Context) error {
	p.timing = !p.timing
	_, err := p.insist(ctx, methodFor(p.timing), fmt.Sprintf("/hobbies/%d/timer?minutes=1", p.counted))
	if !p.timing {
		p.timed++
	}
	return err
}

func (p *person) checkAmounts(ctx context.Context) error {
	want := fmt.Sprintf("%d minutes, %d added, timer running: %t", p.additions+p.timed, p.additions, p.timing)
	return p.compare(ctx, "total of "+want+":", map[string]bool{want: true}, fmt.Sprintf(`
		SELECT coalesce(sum(minutes), 0) || ' minutes, ' || div(coalesce(sum(amount), 0), 1000) || ' added, timer running: ' ||
			EXISTS (SELECT FROM timers WHERE hobby_id = %[1]d)
		FROM records WHERE hobby_id = %[1]d AND account_id = `+me, p.counted))
}
