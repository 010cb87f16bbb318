package cluster

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/site/vacancy"
	"terraform-provider-zvirt/schema"
)

func validate(config model, d *schema.Diagnostics) {
	if config.OverCommit.Get() > 100 && !config.Ballooning.Or(true) && !config.KSM.Or(true) {
		d.Errorf(attr.OverCommit, "Memory cannot be overcommitted", "A memory_overcommit above 100 needs ballooning or ksm.")
	}
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Changed(attr.SchedulingPolicy) && p.Planned.SchedulingPolicy.IsKnown() {
		_, err := e.schedulingPolicy(ctx, p.Planned.SchedulingPolicy.Get())
		if err := (mapping.Paths{}).Refuse(p.Diagnostics, err); err != nil {
			return err
		}
	}
	if p.Operation == lifecycle.Update {
		return errors.Join(checkHosts(ctx, e, p), announceRestarts(ctx, e, p))
	}
	return vacancy.Check(ctx, e.Run, p, e.emptiness(), p.Prior.ID.Get())
}

// checkHosts refuses what only a cluster without hosts can take.
func checkHosts(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	before, after := site.ParseVersion(p.Prior.Version.Get()), site.ParseVersion(p.Planned.Version.Get())
	lowers := before != nil && after != nil && after.IsBelow(*before)
	if !lowers && !p.Changed(attr.SwitchType) {
		return nil
	}
	hosts, err := e.Hosts.Of(ctx, p.Prior.ID.Get())
	for _, host := range hosts {
		outlook := schema.Stays
		if e.WillDestroy(host.ID) {
			outlook = schema.Clears
		}
		if lowers {
			p.Obstaclef(outlook, attr.Version, "The cluster has hosts", "The level of cluster %q cannot be lowered "+
				"while it has host %q. Keep %s.", p.Prior.Name.Get(), host.Name, before)
		} else {
			p.Obstaclef(outlook, attr.SwitchType, "The cluster has hosts", "Another switch_type would leave the networks of "+
				"host %q out of sync. Make a new cluster, and move the hosts there one by one.", host.Name)
		}
	}
	return err
}

func announceRestarts(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	changes := p.Changes().Only(attr.Version, attr.CPUType)
	if len(changes) == 0 {
		return nil
	}
	guests, err := e.Clusters.Guests(ctx, p.Prior.ID.Get())
	if running := lookup.Where(guests, site.Guest.IsRunning); len(running) > 0 {
		p.Warnf(changes[0], "VMs will wait for a restart", "The new %s of cluster %q reaches %s only at the next restart. "+
			"This apply restarts none of them for it.", changes, p.Prior.Name.Get(), vacancy.Names(running))
	}
	return err
}

func (e engine) emptiness() vacancy.Rule {
	return vacancy.Rule{Noun: "cluster", Occupants: e.occupants}
}

func (e engine) occupants(ctx context.Context, id string) ([]lifecycle.User, error) {
	guests, err := e.Clusters.Guests(ctx, id)
	if err != nil {
		return nil, err
	}
	occupants := vacancy.Of(guests)
	hosts, err := e.Hosts.Of(ctx, id)
	for _, host := range hosts {
		occupants = append(occupants, lifecycle.UserCalled("host", host.Name, host.ID, ""))
	}
	return occupants, err
}
