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

// The events that the provider acts on.
const (
	eventFailedToRun           = 54
	eventFailedToRunStateless  = 70
	eventStatelessSnapshotLeft = 1001
	eventOverQuota             = 3006
)

type event struct {
	ID          string `xml:"id,attr"`
	Code        int    `xml:"code"`
	Severity    string `xml:"severity"`
	Description string `xml:"description"`
}

type events []event

// complaints returns the engine's warnings and errors about the latest writes made with ctx.
func (c *Client) complaints(ctx context.Context) events {
	search := trailOf(ctx).search(explainedWrites)
	if search == nil {
		return nil
	}
	return c.complaintsBy(ctx, search)
}

func (c *Client) complaintsBy(ctx context.Context, search url.Values) events {
	all, _ := list[event](ctx, c, "/events", search) // they only explain a failure
	return slices.DeleteFunc(all, func(e event) bool { return e.Severity == "normal" })
}

func (all events) include(codes ...int) bool {
	return slices.ContainsFunc(all, func(e event) bool { return slices.Contains(codes, e.Code) })
}

// Explain adds to err what the engine's events say about the writes made with ctx.
func (c *Client) Explain(ctx context.Context, err error) error { return c.complaints(ctx).explain(err) }

func (all events) explain(err error) error {
	var reasons []string
	for _, e := range all {
		reasons = append(reasons, e.Description)
	}
	if len(reasons) == 0 {
		return fmt.Errorf("%w; the engine's event log may say why", err)
	}
	return fmt.Errorf("%w: %s", err, strings.Join(slices.Compact(reasons), " "))
}

// WatchHotPlug is called before a hot plug. It returns what then tells why the VM did not take it.
// The engine answers 200 all the same, and its events about that carry no correlation id.
func (c *Client) WatchHotPlug(ctx context.Context, vmID string) (why func(context.Context) error) {
	query := url.Values{"search": {"vm.id=" + vmID}, "max": {"1"}}
	latest, err := list[event](ctx, c, "/events", query)
	return func(ctx context.Context) error {
		if err != nil || len(latest) == 0 {
			return events(nil).explain(ErrNoEffect)
		}
		query.Set("from", latest[0].ID)
		query.Set("max", "50")
		complaints := c.complaintsBy(ctx, query)
		if complaints.include(eventOverQuota) {
			return complaints.explain(errOverQuota)
		}
		return complaints.explain(ErrNoEffect)
	}
}
