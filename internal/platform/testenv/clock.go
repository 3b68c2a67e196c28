package testenv

import (
	"sync"
	"time"
)

// Start is where every test's clock begins: noon in UTC on Wednesday 11 March 2026.
var Start = time.Date(2026, 3, 11, 12, 0, 0, 0, time.UTC)

// Clock stands still until a test moves it.
type Clock struct {
	mu      sync.Mutex
	at      time.Time
	flowing time.Time // the real time at which it showed at; zero while it stands still
}

func newClock() *Clock { return &Clock{at: Start} }

// Now is a day.Clock.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.flowing.IsZero() {
		return c.at
	}
	return c.at.Add(time.Since(c.flowing))
}

// Set moves the clock to t.
func (c *Clock) Set(t time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.at = t
	if !c.flowing.IsZero() {
		c.flowing = time.Now()
	}
}

// Add moves the clock by d.
func (c *Clock) Add(d time.Duration) { c.Set(c.Now().Add(d)) }

// Flow lets the clock run on from where it is, for tests in which a browser sets the pace.
func (c *Clock) Flow() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.flowing = time.Now()
}
