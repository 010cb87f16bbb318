package affinity

import (
	"context"
	"slices"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// refuseTwofoldLabels is no validation, which would fail under mock data, where all labels have one id.
func refuseTwofoldLabels(config model, d *schema.Diagnostics) {
	for _, id := range config.HostLabelIDs.Items() {
		if slices.Contains(config.VMLabelIDs.Items(), id) {
			d.Errorf(attr.HostLabelIDs, "Contradictory settings", "Label %s is in both vm_label_ids and host_label_ids, "+
				"which the engine refuses. Use one label for the VMs and another for the hosts.", id)
		}
	}
}

// check names a host of another cluster, which the engine's refusal does not.
func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	refuseTwofoldLabels(p.Config, p.Diagnostics)
	wanted, cluster := p.Planned.HostIDs.Items(), p.Planned.ClusterID
	if len(wanted) == 0 || !cluster.IsKnown() || !p.Changed(attr.HostIDs, attr.ClusterID) {
		return nil
	}
	hosts, err := e.Hosts.List(ctx)
	for _, host := range hosts {
		if slices.Contains(p.Config.HostIDs.Items(), host.ID) && host.Cluster.ID != cluster.Get() {
			p.Errorf(attr.HostIDs, "Host of another cluster", "Host %s (%s) is not in the group's cluster %s. "+
				"Name only hosts of that cluster.", host.Name, host.ID, cluster.Get())
		}
	}
	return err
}
