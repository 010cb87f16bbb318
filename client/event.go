package client

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// explainedWrites is how many of the latest writes a failure may stem from.
const explainedWrites = 4

// Event is an entry of the engine's log.
type Event struct {
	ID          string `xml:"id,attr"`
	Code        int    `xml:"code"`
	Severity    string `xml:"severity"`
	Description string `xml:"description"`
}

// Events are the newest first.
type Events []Event

// Complaints returns the engine's warnings and errors about the latest writes made with ctx.
func (c *Client) Complaints(ctx context.Context) Events {
	search := trailOf(ctx).search(explainedWrites)
	if search == nil {
		return nil
	}
	return c.ComplaintsBy(ctx, search)
}

// ComplaintsBy returns the warnings and errors that a search finds.
func (c *Client) ComplaintsBy(ctx context.Context, search url.Values) Events {
	all, _ := List[Event](ctx, c, "/events", search) // they only explain a failure
	return slices.DeleteFunc(all, func(e Event) bool { return e.Severity == "normal" })
}

// Include reports whether any of them has one of the codes.
func (all Events) Include(codes ...int) bool {
	return slices.ContainsFunc(all, func(e Event) bool { return slices.Contains(codes, e.Code) })
}

// Explain adds to err what the engine's events say about the writes made with ctx.
func (c *Client) Explain(ctx context.Context, err error) error { return c.Complaints(ctx).Explain(err) }

// Explain adds what they say to err.
func (all Events) Explain(err error) error {
	var reasons []string
	for _, e := range all {
		reasons = append(reasons, e.Description)
	}
	if len(reasons) == 0 {
		return fmt.Errorf("%w; the engine's event log may say why", err)
	}
	return fmt.Errorf("%w: %s", err, strings.Join(slices.Compact(reasons), " "))
}
