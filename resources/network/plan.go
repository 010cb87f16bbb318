package network

import (
	"context"
	"slices"

	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func validate(config model, d *schema.Diagnostics) {
	if config.PortIsolation.Get() && !config.VMNetwork.Or(true) {
		d.Errorf(schema.At("port_isolation"), "No ports to isolate", "port_isolation is about VMs, so it needs vm_network = true.")
	}
	if config.ClusterIDs.HasUnknown() {
		return
	}
	for _, id := range config.RequiredClusterIDs.Items() {
		if !slices.Contains(config.ClusterIDs.Items(), id) {
			d.Errorf(schema.At("required_cluster_ids"), "Required in a cluster that lacks it", "Cluster %s is not in cluster_ids. Add it there, or remove it here.", id)
		}
	}
}

func check(ctx context.Context, engine *resources.Engine, p *resources.Plan[model]) error {
	if p.Action == resources.Destroy || p.Action == resources.Replace {
		return nil
	}
	for _, id := range p.Planned.RequiredClusterIDs.Items() {
		if !slices.Contains(p.Prior.RequiredClusterIDs.Items(), id) {
			p.Warnf(schema.At("required_cluster_ids"), "Hosts may go out of service",
				"Network %s becomes required in cluster %s. The engine takes out of service each host there that does not have it on an interface.", p.Planned.Name.Get(), id)
		}
	}
	if len(p.Planned.ClusterIDs.Items()) == 0 || !p.Changed("cluster_ids") {
		return nil
	}
	if p.Planned.VMNetwork.Or(true) && gainsCluster(p) {
		p.Warnf(schema.At("cluster_ids"), "The hosts lack this network", "Attaching network %q to a cluster does not put it "+
			"on that cluster's hosts, and a VM cannot start on a host that lacks its networks. An administrator adds it "+
			"to each host with Setup Host Networks; until then, give its VMs power_state = \"down\".", p.Planned.Name.Get())
	}
	dataCenterOf, err := engine.DataCenterOfClusters(ctx)
	for _, id := range p.Planned.ClusterIDs.Items() {
		if err == nil && (dataCenterOf[id] == "" || !resources.Passes(p.Planned.DataCenterID, dataCenterOf[id])) {
			p.Errorf(schema.At("cluster_ids"), "No such cluster", "The network's data center has no cluster %s that this user can see. Name only clusters of that data center.", id)
		}
	}
	return err
}

func gainsCluster(p *resources.Plan[model]) bool {
	isNew := func(id string) bool { return !slices.Contains(p.Prior.ClusterIDs.Items(), id) }
	return slices.ContainsFunc(p.Planned.ClusterIDs.Items(), isNew)
}
