package transport

import (
	"cmp"
	"sync"
	"time"
)

// clock stands still while requests get no answer.
type clock struct {
	mu                   sync.Mutex
	lost                 time.Duration
	stoppedAt, resumedAt time.Time
}

// Now is the time, less all time during which the server did not answer. Only differences of it mean anything.
// A wait goes by it, so that an outage counts against nothing that is waited for.
func (t *Transport) Now() time.Time {
	t.clock.mu.Lock()
	defer t.clock.mu.Unlock()
	return cmp.Or(t.clock.stoppedAt, time.Now()).Add(-t.clock.lost)
}

// stop is told when an unanswered request was sent.
func (c *clock) stop(sent time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if sent.Before(c.resumedAt) {
		sent = c.resumedAt
	}
	c.stoppedAt = cmp.Or(c.stoppedAt, sent)
}

func (c *clock) resume() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.resumedAt = time.Now(); !c.stoppedAt.IsZero() {
		c.lost, c.stoppedAt = c.lost+c.resumedAt.Sub(c.stoppedAt), time.Time{}
	}
}
