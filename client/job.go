package client

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/google/uuid"
)

type correlationKey struct{}

// Correlate labels the writes made with the returned context, so that the
// engine's jobs and events for them can be found.
func Correlate(ctx context.Context) context.Context {
	return context.WithValue(ctx, correlationKey{}, uuid.NewString())
}

func correlationOf(ctx context.Context) string {
	if id, ok := ctx.Value(correlationKey{}).(string); ok {
		return id
	}
	return uuid.NewString()
}

func correlated(ctx context.Context) url.Values {
	return url.Values{"search": {"correlation_id=" + correlationOf(ctx)}, "max": {"50"}}
}

// progress is how far the engine's background work has come.
type progress uint8

const (
	// unseen: the work has no job, or this user may not list jobs.
	unseen progress = iota
	running
	finished
	failed
)

type job struct {
	Status string `xml:"status"`
}

// progress sums up the jobs of the writes made with ctx.
func (c *Client) progress(ctx context.Context) (progress, error) {
	if err := c.poller.singleTurn(ctx); err != nil {
		return unseen, err
	}
	jobs, err := list[job](ctx, c, "/jobs", correlated(ctx))
	switch {
	case err != nil || len(jobs) == 0:
		return unseen, context.Cause(ctx) // jobs only add to what the object itself shows
	case slices.Contains(jobs, job{"started"}):
		return running, nil
	case slices.Contains(jobs, job{"finished"}) && !slices.Contains(jobs, job{"failed"}):
		return finished, nil
	default:
		return failed, nil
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

type event struct {
	Code        int    `xml:"code"`
	Severity    string `xml:"severity"`
	Description string `xml:"description"`
}

// complaints returns the engine's warnings and errors about the writes made with ctx.
func (c *Client) complaints(ctx context.Context) []event {
	events, _ := list[event](ctx, c, "/events", correlated(ctx)) // they only explain a failure
	return slices.DeleteFunc(events, func(e event) bool { return e.Severity == "normal" })
}

// Explain adds to err what the engine's events say about the writes made with ctx.
func (c *Client) Explain(ctx context.Context, err error) error {
	var reasons []string
	for _, e := range c.complaints(ctx) {
		reasons = append(reasons, e.Description)
	}
	if len(reasons) == 0 {
		return fmt.Errorf("%w; the engine's event log may say why", err)
	}
	return fmt.Errorf("%w: %s", err, strings.Join(slices.Compact(reasons), " "))
}
