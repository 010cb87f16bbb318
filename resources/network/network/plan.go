package network

import (
	"context"
	"errors"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/network/wired"
	"terraform-provider-zvirt/schema"
)

func validate(config model, d *schema.Diagnostics) {
	if config.PortIsolation.Get() && !config.VMNetwork.Or(true) {
		d.Errorf(attr.PortIsolation, "No ports to isolate", "port_isolation is about VMs, so it needs vm_network = true.")
	}
	if config.ClusterIDs.HasUnknown() {
		return
	}
	for _, id := range config.RequiredClusterIDs.Items() {
		if !slices.Contains(config.ClusterIDs.Items(), id) {
			d.Errorf(attr.RequiredClusterIDs, "Required in a cluster that lacks it",
				"Cluster %s is not in cluster_ids. Add it there, or remove it here.", id)
		}
	}
	for i, r := range config.roles() {
		for _, id := range r.clusters.Items() {
			if !slices.Contains(config.ClusterIDs.Items(), id) {
				d.Errorf(roleFields[i], "A role in a cluster that lacks the network",
					"Cluster %s is not in cluster_ids. Add it there, or remove it here.", id)
			}
		}
	}
}

func plan(p *lifecycle.Plan[model]) {
	if p.Operation == lifecycle.Update && p.Changed(attr.Name) {
		p.Planned.VDSMName.SetUnknown()
	}
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Predecessor != "" {
		if err := e.Machines.NoteReplaced(ctx, e.Run, p.Predecessor); err != nil {
			return err
		}
	}
	if p.Operation == lifecycle.Destroy || p.Operation == lifecycle.Replace {
		return warnOfDestroy(ctx, e, p)
	}
	if err := checkClusters(ctx, e, p); err != nil || p.HasError() || p.Operation == lifecycle.Create {
		return err
	}
	before := p.Prior.ClusterIDs
	if p.Changed(attr.ClusterIDs) {
		ids, err := clustersOf(ctx, e, p.Prior)
		if err != nil {
			return err
		}
		before = schema.SetOf(ids)
	}
	update := wired.Update{
		ID: p.Prior.ID.Get(), Name: p.Prior.Name.Get(), Renames: p.Changed(attr.Name) && p.Planned.Name.IsKnown(),
		Undelivered: p.Changes().Only(attr.MTU, attr.VLAN),
	}.Between(before, p.Planned.ClusterIDs)
	if p.Changed(attr.VMNetwork) {
		wired.TakesVMs.Add(e.Run, update.ID, p.Planned.VMNetwork.Or(true))
	}
	return errors.Join(
		wired.Check(ctx, e.Machines, p, update, attr.Name, attr.ClusterIDs), checkProfiles(ctx, e, p),
		checkRename(ctx, e, p), warnOfLeftovers(ctx, e, p, update.Leaves))
}

func checkClusters(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	for _, id := range p.Planned.RequiredClusterIDs.Items() {
		if !slices.Contains(p.Prior.RequiredClusterIDs.Items(), id) {
			p.Warnf(attr.RequiredClusterIDs, "Hosts may go out of service",
				"Network %s becomes required in cluster %s. Once all hosts there have it, "+
					"the engine takes out of service any that lacks it, a new one too.", p.Planned.Name.Get(), id)
		}
	}
	if p.Operation == lifecycle.Update && p.Changed(attr.DefaultRouteClusterIDs) {
		p.Warnf(attr.DefaultRouteClusterIDs, "Hosts will be out of sync", "Hosts keep their default route until both networks "+
			"are put on them anew. The next apply does that for each zvirt_host_network.")
	}
	if len(p.Planned.ClusterIDs.Items()) == 0 || !p.Changed(attr.ClusterIDs) {
		return nil
	}
	if p.Planned.VMNetwork.Or(true) && gainsCluster(p) {
		p.Warnf(attr.ClusterIDs, "The hosts lack this network", "Attaching network %q to a cluster does not put it "+
			"on that cluster's hosts, and a VM cannot start on a host that lacks its networks. Give each host a "+
			"zvirt_host_network for it; until then, give its VMs power_state = \"down\".", p.Planned.Name.Get())
	}
	dataCenterOf, err := e.Clusters.DataCenterOf(ctx)
	for _, id := range p.Planned.ClusterIDs.Items() {
		if err == nil && (dataCenterOf[id] == "" || !lookup.Passes(p.Planned.DataCenterID, dataCenterOf[id])) {
			p.Errorf(attr.ClusterIDs, "No such cluster", "The network's data center has no cluster %s that this user can see. "+
				"Name only clusters of that data center.", id)
		}
	}
	return err
}

func gainsCluster(p *lifecycle.Plan[model]) bool {
	isNew := func(id string) bool { return !slices.Contains(p.Prior.ClusterIDs.Items(), id) }
	return slices.ContainsFunc(p.Planned.ClusterIDs.Items(), isNew)
}

// checkProfiles finds what the engine would delete with vm_network = false.
func checkProfiles(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if !p.Changed(attr.VMNetwork) || p.Planned.VMNetwork.Or(true) {
		return nil
	}
	profiles, err := e.VNICProfiles.OfNetwork(ctx, p.Prior.ID.Get())
	var ids []string
	for _, profile := range profiles {
		ids = append(ids, profile.ID)
	}
	if len(ids) > 0 {
		p.InUsef(e.Run, ids, attr.VMNetwork, "Network in use", "With vm_network = false on network %q, the engine would delete "+
			"its vNIC profiles, such as %q. Delete them first.", p.Prior.Name.Get(), client.Value(profiles[0].Name))
	}
	return err
}
