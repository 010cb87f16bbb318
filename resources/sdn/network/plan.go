package network

import (
	"context"
	"errors"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/network/wired"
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
	if p.Operation != lifecycle.Update {
		return
	}
	if p.Config.VLAN.IsNull() && p.Planned.PhysicalNetwork.IsNull() {
		p.Planned.VLAN = schema.Int{}
	}
	if !p.Owns(clustersPath) && !p.Planned.ClusterIDs.HasUnknown() {
		unlisted := slices.DeleteFunc(slices.Clone(p.Prior.ClusterIDs.Items()), func(id string) bool {
			return slices.Contains(p.Planned.ClusterIDs.Items(), id)
		})
		if len(unlisted) > 0 {
			p.Warnf(clustersPath, "Network stays attached", "No apply attached the network to %s, "+
				"so this one drops that from the state and detaches nothing.", schema.Join(unlisted))
		}
	}
	for _, made := range []*schema.String{&p.Planned.EngineNetworkID, &p.Planned.ProfileID} {
		if made.IsNull() && p.Planned.wantsCopy() {
			made.SetUnknown()
		}
	}
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Operation != lifecycle.Destroy && p.Changed(attr.ClusterIDs) {
		if _, err := dataCenterOf(ctx, e, p.Planned.ClusterIDs.Items()); err != nil {
			return mapping.Paths{}.Refuse(p.Diagnostics, err)
		}
	}
	if p.Operation != lifecycle.Update || !p.Prior.EngineNetworkID.IsKnown() {
		return nil
	}
	update := wired.Update{
		ID: p.Prior.EngineNetworkID.Get(), Name: p.Prior.Name.Get(), Renames: p.Changed(attr.Name) && p.Planned.Name.IsKnown(),
		Undelivered: p.Changes().Only(attr.MTU),
	}.Between(p.Prior.ClusterIDs, p.Planned.ClusterIDs)
	if !p.Owns(clustersPath) {
		update.Leaves = nil
	}
	return client.UnlessGone(wired.Check(ctx, e.Machines, p, update, attr.Name, attr.ClusterIDs))
}

// dataCenterOf returns the one data center of some clusters, or "" for none.
func dataCenterOf(ctx context.Context, e engine, clusterIDs []string) (dataCenter string, err error) {
	for _, id := range clusterIDs {
		cluster, err := e.Clusters.Get(ctx, id)
		switch {
		case errors.Is(err, client.ErrNotFound):
			return "", client.Invalid("cluster_ids", "holds %s, but this user sees no such cluster. "+
				"The zvirt_cluster data source gives the id for a name", id)
		case err != nil:
			return "", err
		case dataCenter != "" && cluster.DataCenter.ID != dataCenter:
			return "", client.Invalid("cluster_ids", "must be clusters of one data center, and %q is in another", cluster.Name)
		}
		dataCenter = cluster.DataCenter.ID
	}
	return dataCenter, nil
}
