package host

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

func plan(p *lifecycle.Plan[model]) {
	if p.Operation == lifecycle.Update && p.Changed(attr.State, attr.ClusterID) {
		p.Planned.Status.SetUnknown()
	}
	if agents := p.Planned.FenceAgents; agents.IsUnknown() {
		p.Planned.PowerManagement.SetUnknown()
	} else if p.Operation == lifecycle.Update && (p.Config.FenceAgents.IsKnown() || p.Changed(attr.FenceAgents) &&
		p.Owns(attr.FenceAgents)) {
		p.Planned.PowerManagement = schema.Known(len(agents.Items()) > 0)
	}
	if p.Operation != lifecycle.Destroy {
		checkAgents(p)
	}
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	id, o := p.Prior.ID.Get(), occasion{}
	switch {
	case p.Predecessor != "":
		id, o.why = p.Predecessor, "to be replaced"
	case p.Operation == lifecycle.Destroy:
		o.why = "to be taken out of the engine"
	case p.Operation != lifecycle.Update:
		return nil
	case p.Changed(attr.ClusterID):
		o = occasion{why: "to change its cluster", isUnexpected: true}
	case p.Changed(attr.State) && p.Planned.State.Get() != site.HostUp:
		o.why = "as its state asks"
	default:
		return nil
	}
	return client.UnlessGone(Maintenance(e).announce(ctx, p.Diagnostics, id, o))
}
