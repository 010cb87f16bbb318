package client

import (
	"context"
	"errors"
	"slices"
	"time"
)

const (
	// SettleWindow is how long a change may stay unseen, for a user who cannot see jobs.
	SettleWindow = 5 * time.Second
	// jobWindow is how long work may go on with no sign of it. The engine fails to close some jobs.
	jobWindow = 30 * time.Second
)

// ErrAbandoned means that the engine failed to make an object in the background.
var ErrAbandoned = errors.New("the engine gave up on it and removed it")

// Progress is how far the engine's background work has come.
type Progress uint8

// The states of background work.
const (
	// Unseen: the work has no job, the engine lost track of it in a restart, or this user may not list jobs.
	Unseen Progress = iota
	Running
	Finished
	Failed
)

type job struct {
	Status string `xml:"status"`
}

// Progress sums up the jobs of the latest write made with ctx, as one turn of a wait.
func (c *Client) Progress(ctx context.Context) (Progress, error) {
	if err := c.poller.singleTurn(ctx); err != nil {
		return Unseen, err
	}
	return c.jobProgress(ctx)
}

func (c *Client) jobProgress(ctx context.Context) (Progress, error) {
	search := trailOf(ctx).search(1)
	if search == nil {
		return Unseen, nil
	}
	jobs, _ := List[job](ctx, c, "/jobs", search) // jobs only add to what the object itself shows
	switch {
	case slices.Contains(jobs, job{"started"}):
		return Running, nil
	case slices.Contains(jobs, job{"failed"}), slices.Contains(jobs, job{"aborted"}):
		return Failed, nil
	case slices.Contains(jobs, job{"finished"}):
		return Finished, nil
	default:
		return Unseen, context.Cause(ctx)
	}
}

func (c *Client) jobOfWrite(ctx context.Context) (found, ended bool) {
	state, _ := c.jobProgress(ctx) // it fails only with ctx, which the caller sees
	return state != Unseen, state == Finished || state == Failed
}

// AwaitJobs waits for background work that no status shows.
func (c *Client) AwaitJobs(ctx context.Context, what string) error {
	return Poll(ctx, what, func() (bool, error) {
		state, err := c.Progress(ctx)
		if state == Failed {
			return false, c.Explain(ctx, ErrNoEffect)
		}
		return state != Running, err
	})
}

// Confirm reads until the latest write made with ctx has landed, or its work has ended without that.
// Only values tell, since an object looks idle before the work, and after a failure too.
func (c *Client) Confirm(ctx context.Context, landed Landed) error {
	var state Progress
	var unseenSince time.Time
	for {
		if done, err := landed(ctx); done || err != nil {
			return err
		}
		if unseenSince.IsZero() {
			unseenSince = c.Now()
		}
		if state == Finished || state == Failed {
			return c.Explain(ctx, ErrNoEffect)
		}
		if waited := c.Since(unseenSince); state == Unseen && waited > SettleWindow {
			// Without a job, only a complaint tells a failure from a slow engine.
			if complaints := c.Complaints(ctx); len(complaints) > 0 || waited > jobWindow {
				return complaints.Explain(ErrNoEffect)
			}
		}
		var err error
		if state, err = c.Progress(ctx); err != nil {
			return err
		}
	}
}

// Created takes the error of waiting for the object that the latest write made with ctx has asked for,
// and says whether the engine really made it. One that is there and idle may still be the remains of a failure.
func (c *Client) Created(ctx context.Context, waiting error) error {
	if waiting != nil {
		return c.Abandoned(ctx, waiting)
	}
	state, err := c.jobProgress(ctx)
	if ready := c.Now(); state == Running {
		err = Poll(ctx, "the engine to finish it", func() (done bool, err error) {
			state, err = c.Progress(ctx)
			return state != Running || c.Since(ready) > jobWindow, err
		})
	}
	if state == Failed {
		return c.Explain(ctx, errors.New("the engine failed to finish it"))
	}
	return err
}

// Abandoned takes the error of waiting for a new object, and says why the object has vanished, if it has.
func (c *Client) Abandoned(ctx context.Context, err error) error {
	if errors.Is(err, ErrNotFound) {
		return c.Explain(ctx, ErrAbandoned)
	}
	return err
}
