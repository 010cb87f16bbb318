package client

import (
	"context"
	"errors"
	"slices"
	"time"
)

const (
	// settleWindow is how long a change may stay unseen, for a user who cannot see jobs.
	settleWindow = 5 * time.Second
	// jobWindow is how long work may go on with no sign of it. The engine fails to close some jobs.
	jobWindow = 30 * time.Second
)

// ErrAbandoned means that the engine failed to make an object in the background.
var ErrAbandoned = errors.New("the engine gave up on it and removed it")

// progress is how far the engine's background work has come.
type progress uint8

const (
	// unseen: the work has no job, the engine lost track of it in a restart, or this user may not list jobs.
	unseen progress = iota
	running
	finished
	failed
)

type job struct {
	Status string `xml:"status"`
}

// progress is jobProgress for a poll.
func (c *Client) progress(ctx context.Context) (progress, error) {
	if err := c.poller.singleTurn(ctx); err != nil {
		return unseen, err
	}
	return c.jobProgress(ctx)
}

// jobProgress sums up the jobs of the latest write made with ctx.
func (c *Client) jobProgress(ctx context.Context) (progress, error) {
	search := trailOf(ctx).search(1)
	if search == nil {
		return unseen, nil
	}
	jobs, _ := list[job](ctx, c, "/jobs", search) // jobs only add to what the object itself shows
	switch {
	case slices.Contains(jobs, job{"started"}):
		return running, nil
	case slices.Contains(jobs, job{"failed"}), slices.Contains(jobs, job{"aborted"}):
		return failed, nil
	case slices.Contains(jobs, job{"finished"}):
		return finished, nil
	default:
		return unseen, context.Cause(ctx)
	}
}

// awaitJobs waits for background work that no status shows.
func (c *Client) awaitJobs(ctx context.Context, what string) error {
	return poll(ctx, what, func() (bool, error) {
		state, err := c.progress(ctx)
		if state == failed {
			return false, c.Explain(ctx, ErrNoEffect)
		}
		return state != running, err
	})
}

// confirm reads until the latest write made with ctx has landed, or its work has ended without that.
// Only values tell, since an object looks idle before the work, and after a failure too.
func (c *Client) confirm(ctx context.Context, landed func(context.Context) (bool, error)) error {
	var state progress
	var unseenSince time.Time
	for {
		if done, err := landed(ctx); done || err != nil {
			return err
		}
		if unseenSince.IsZero() {
			unseenSince = time.Now()
		}
		if state == finished || state == failed {
			return c.Explain(ctx, ErrNoEffect)
		}
		if waited := time.Since(unseenSince); state == unseen && waited > settleWindow {
			// Without a job, only a complaint tells a failure from a slow engine.
			if complaints := c.complaints(ctx); len(complaints) > 0 || waited > jobWindow {
				return complaints.explain(ErrNoEffect)
			}
		}
		var err error
		if state, err = c.progress(ctx); err != nil {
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
	if ready := time.Now(); state == running {
		err = poll(ctx, "the engine to finish it", func() (done bool, err error) {
			state, err = c.progress(ctx)
			return state != running || time.Since(ready) > jobWindow, err
		})
	}
	if state == failed {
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
