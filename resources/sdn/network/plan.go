package network

import (
	"cmp"
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	logical "terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/network/wired"
	"terraform-provider-zvirt/resources/sdn/northbound"
	"terraform-provider-zvirt/schema"
)

func validate(config model, d *schema.Diagnostics) {
	if config.VLAN.IsKnown() && config.PhysicalNetwork.IsNull() {
		d.Errorf(attr.VLAN, "Invalid value for vlan_id", "vlan_id is a tag on a physical network, so set physical_network too.")
	}
}

// wantsCopy reports whether the engine must have the network, or may.
func (m model) wantsCopy() bool { return m.ClusterIDs.HasUnknown() || len(m.ClusterIDs.Items()) > 0 }

func plan(p *lifecycle.Plan[model]) {
	p.Planned.Defects = northbound.Defects{}
	if p.Operation != lifecycle.Destroy && p.Changed(attr.Name, attr.ClusterIDs) && logical.IsBondName(p.Planned.Name.Get()) {
		const text = `The engine refuses a network whose name begins with "bond", which hosts keep for their bonds. `
		if p.Planned.wantsCopy() || p.Prior.EngineNetworkID.IsKnown() {
			p.Errorf(attr.Name, "Invalid value for name", text+"Choose another.")
		} else {
			p.Warnf(attr.Name, "The engine's sync will fail", text+"Its periodic sync reports a failure for as long as the SDN has one.")
		}
	}
	if p.Operation != lifecycle.Update {
		return
	}
	if p.Config.VLAN.IsNull() && p.Planned.PhysicalNetwork.IsNull() {
		p.Planned.VLAN = schema.Int{}
	}
	if unlisted := left(&p.Change); len(unlisted) > 0 && !p.Owns(clustersPath) {
		p.Warnf(clustersPath, "Network stays attached", "No apply attached the network to %s, "+
			"so this one drops that from the state and detaches nothing.", schema.Join(unlisted))
	}
	planProfiles(p)
}

// left returns the clusters that leave cluster_ids.
func left(c *lifecycle.Change[model]) []string {
	return wired.Update{}.Between(c.Prior.ClusterIDs, c.Planned.ClusterIDs).Leaves
}

// planProfiles keeps known what VMs that stay refer to.
func planProfiles(p *lifecycle.Plan[model]) {
	clusters, home := p.Planned.ClusterIDs, p.Prior.memo.Home
	if home == nil {
		home = p.Prior.ClusterIDs.Items()
	}
	moves := p.Changed(attr.ClusterIDs) && !slices.ContainsFunc(clusters.Items(), func(id string) bool { return slices.Contains(home, id) })
	for _, made := range []*schema.String{&p.Planned.EngineNetworkID, &p.Planned.ProfileID} {
		if (made.IsNull() || moves) && p.Planned.wantsCopy() {
			made.SetUnknown()
		}
	}
	isUnread := p.Prior.ProfileIDs.IsNull() && p.Prior.ProfileID.IsKnown() // a state of release 2.0.0, with no refresh
	switch {
	case isUnread && !p.Changed(attr.ClusterIDs):
	case clusters.HasUnknown():
		p.Planned.ProfileIDs = schema.Map[string]{Value: schema.Unknown[map[string]schema.String]()}
	case len(clusters.Items()) == 0:
		p.Planned.ProfileIDs = schema.Map[string]{}
	default:
		profiles := map[string]schema.String{}
		for _, id := range clusters.Items() {
			if profiles[id] = p.Prior.ProfileIDs.Get()[id]; profiles[id].IsNull() {
				profiles[id] = schema.Unknown[string]()
			}
		}
		p.Planned.ProfileIDs = schema.Map[string]{Value: schema.Known(profiles)}
	}
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Operation == lifecycle.Destroy {
		return nil
	}
	if p.Changed(attr.PhysicalNetwork) {
		if _, err := nameOnHosts(ctx, e, p.Planned.PhysicalNetwork.Get()); err != nil {
			return mapping.Paths{}.Refuse(p.Diagnostics, err)
		}
	}
	if p.Changed(attr.ClusterIDs) {
		if _, err := dataCentersOf(ctx, e, p.Planned.ClusterIDs.Items()); err != nil {
			return mapping.Paths{}.Refuse(p.Diagnostics, err)
		}
	}
	if p.Operation != lifecycle.Update || !p.Prior.EngineNetworkID.IsKnown() {
		return nil
	}
	all, err := copiesOf(ctx, e, p.Prior.toSDN(p.Prior.ID.Get()), p.Prior)
	for _, copied := range all {
		update := wired.Update{
			ID: copied.ID, Name: p.Prior.Name.Get(), Renames: p.Changed(attr.Name) && p.Planned.Name.IsKnown(),
			Undelivered: p.Changes().Only(attr.MTU),
		}.Between(p.Prior.ClusterIDs, p.Planned.ClusterIDs)
		if !p.Owns(clustersPath) {
			update.Leaves = nil
		}
		err = cmp.Or(err, wired.Check(ctx, e.Machines, p, update, attr.Name, attr.ClusterIDs))
	}
	return client.UnlessGone(err)
}
