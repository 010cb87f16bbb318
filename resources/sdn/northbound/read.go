package northbound

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// Row is a NAT rule or a load balancer that is being refreshed.
type Row struct {
	Noun, RouterID string
	lifecycle.Meta
}

func (r Row) String() string { return r.Noun + " " + r.ID.Get() }

// Unread takes the error of reading the row. It returns nil if the state is to stay as it is.
func (r Row) Unread(ctx context.Context, e Engine, d *schema.Diagnostics, afterFailure bool, err error) error {
	if errors.Is(err, ovn.ErrNoAccess) {
		WarnUnrefreshed(d, nil, r.String(), err)
		return nil
	}
	if !errors.Is(err, ovn.ErrNoRouter) || afterFailure {
		return err
	}
	if _, asking := e.SDN.Router(ctx, r.RouterID); asking == nil {
		return lifecycle.While("reading its router", OtherDatabase(err))
	} else if !errors.Is(asking, client.ErrNotFound) {
		return asking
	}
	// A NAT row goes with its router, and that of a load balancer does not.
	if left, asking := e.OVN.HasBalancer(ctx, r.ID.Get()); asking != nil || !left {
		return cmp.Or(asking, err)
	}
	d.Warnf(nil, "Router is gone", "The %s forwards nothing, because its router was deleted. "+
		"Replacing or destroying it removes what is left of it.", r)
	return nil
}

// Judge warns of the row's conflicts and doubts, and returns its defects. An imported row has none until we have written it,
// since the tool that made it may have its own ways.
func (r Row) Judge(d *schema.Diagnostics, condition ovn.Condition, refreshing bool) Defects {
	if refreshing && len(condition.Conflicts) > 0 {
		d.Warnf(nil, "Traffic may go astray", "The %s is in place, but %v. Change one of the two.", r, &condition.Conflicts[0])
	}
	if refreshing && len(condition.Doubts) > 0 {
		d.Warnf(nil, "Setting does not work as written", "The %s is in place, but %s.", r, strings.Join(condition.Doubts, ". Also, "))
	}
	if condition.Unmarked && r.Imported.Or(true) {
		return Defects{}
	}
	return DefectsOf(condition.Defects)
}

// Rewire has the load balancers of a router follow its interfaces. Their own next plan shows what it fails to do.
func Rewire(ctx context.Context, database ovn.Northbound, d *schema.Diagnostics, routerID string) {
	clashes, err := database.Rewire(ctx, routerID)
	if len(clashes) > 0 {
		d.Warnf(nil, "Address in use", "%s.", strings.Join(clashes, ". "))
	}
	if err != nil && !errors.Is(err, ovn.ErrNotConfigured) {
		d.Warnf(nil, "Load balancers not updated", "Those of router %s, and its pat rules, follow this change only in "+
			"the next apply: %s", routerID, lifecycle.Sentence(err))
	}
}
