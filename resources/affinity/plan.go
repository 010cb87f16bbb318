package affinity

import (
	"context"
	"slices"

	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// check names a host of another cluster, which the engine's refusal does not.
func check(ctx context.Context, engine *resources.Engine, p *resources.Plan[model]) error {
	wanted, cluster := p.Planned.HostIDs.Items(), p.Planned.ClusterID
	if len(wanted) == 0 || !cluster.IsKnown() || !p.Changed("host_ids", "cluster_id") {
		return nil
	}
	hosts, err := engine.Hosts(ctx)
	for _, host := range hosts {
		if slices.Contains(p.Config.HostIDs.Items(), host.ID) && host.Cluster.ID != cluster.Get() {
			p.Errorf(schema.At("host_ids"), "Host of another cluster", "Host %s (%s) is not in the group's cluster %s. Name only hosts of that cluster.", host.Name, host.ID, cluster.Get())
		}
	}
	return err
}
