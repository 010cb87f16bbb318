package client

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"terraform-provider-zvirt/client/locks"
	"terraform-provider-zvirt/client/transport"
)

const (
	// All waiting together takes under ten turns in any second. A turn is one request, or a few cheap ones.
	pollRate, pollBurst = 7, 2

	shortestPoll = 25 * time.Millisecond
	longestPoll  = 2 * time.Second
)

// poller paces every request that is made in order to wait.
type poller struct {
	limiter *rate.Limiter
	// single lets one unbatched poll queue at a time, so that many cannot starve the batches.
	single locks.Mutex
	// batchers holds a *batcher for each collection.
	batchers sync.Map
	// quickest holds, for each sort of wait, the shortest time that one has taken.
	quickest sync.Map
	// turns lets tests count instead of measuring time.
	turns atomic.Int64
}

func (p *poller) turn(ctx context.Context) error {
	p.turns.Add(1)
	return transport.Sleep(ctx, p.limiter.Reserve().Delay())
}

func (p *poller) singleTurn(ctx context.Context) error {
	unlock, err := p.single.Lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	return p.turn(ctx)
}

// Now and Since measure a wait. They leave out the time during which the engine did not answer.
func (c *Client) Now() time.Time { return c.transport.Now() }

// Since is the time since an earlier Now.
func (c *Client) Since(then time.Time) time.Duration { return c.Now().Sub(then) }

// Wait repeats check, which makes one request, until it is done or fails.
// what completes "waiting for ...".
func (c *Client) Wait(ctx context.Context, what string, check func() (done bool, err error)) error {
	return Poll(ctx, what, func() (bool, error) {
		if err := c.poller.singleTurn(ctx); err != nil {
			return false, err
		}
		return check()
	})
}

// Insist repeats attempt, for up to limit, while it fails with obstacle. It returns the last attempt's error.
func (c *Client) Insist(ctx context.Context, limit time.Duration, obstacle error, attempt func() error) error {
	deadline, err := c.Now().Add(limit), attempt()
	if errors.Is(err, obstacle) {
		_ = c.Wait(ctx, "an obstacle to pass", func() (bool, error) { // the obstacle says more than the end of the wait
			if latest := attempt(); latest == nil || ctx.Err() == nil {
				err = latest
			}
			return !errors.Is(err, obstacle) || c.Now().After(deadline), nil
		})
	}
	return err
}

// Poll is Wait for a check that paces its own requests, as Batched does.
// It asks less often the longer it has waited, which adds at most a twentieth to the wait.
func Poll(ctx context.Context, what string, check func() (bool, error)) error {
	for started := time.Now(); ; {
		done, err := check()
		if err == nil && !done {
			err = transport.Sleep(ctx, pollPause(started))
		}
		if err != nil {
			return fmt.Errorf("waiting for %s: %w", what, err)
		}
		if done {
			return nil
		}
	}
}

// PollAlike is Poll for one of many waits of a sort, whose looks cost the engine as much as the work itself.
// After its first look, it rests for most of the time that the quickest of the others took.
func (c *Client) PollAlike(ctx context.Context, sort, what string, check func() (bool, error)) error {
	started, looks := time.Now(), 0
	err := Poll(ctx, what, func() (bool, error) {
		if looks++; looks == 2 {
			rest := min(c.poller.quickestOf(sort)*3/4, longestPoll)
			if err := transport.Sleep(ctx, rest-time.Since(started)); err != nil {
				return false, err
			}
		}
		return check()
	})
	if took, record := time.Since(started), c.poller.quickestOf(sort); err == nil && looks > 1 && (record == 0 || took < record) {
		c.poller.quickest.Store(sort, took)
	}
	return err
}

func (p *poller) quickestOf(sort string) time.Duration {
	stored, _ := p.quickest.Load(sort)
	took, _ := stored.(time.Duration)
	return took
}

func pollPause(started time.Time) time.Duration {
	return min(max(time.Since(started)/20, shortestPoll), longestPoll)
}
