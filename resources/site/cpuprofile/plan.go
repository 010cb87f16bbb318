package cpuprofile

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
)

// check looks at the QoS, since the engine takes one of any type and then limits nothing.
func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	m := p.Planned
	if p.Operation == lifecycle.Destroy || !m.ClusterID.IsKnown() || !m.QoSID.IsKnown() || !p.Changed(attr.ClusterID, attr.QoSID) {
		return nil
	}
	cluster, err := e.Clusters.Get(ctx, m.ClusterID.Get())
	if errors.Is(err, client.ErrNotFound) {
		p.Errorf(attr.ClusterID, "Cluster not found", "No cluster that this user can see has the id %s.", m.ClusterID.Get())
		return nil
	} else if err != nil {
		return err
	}
	all, err := e.QoSs.OfDataCenter(ctx, cluster.DataCenter.ID)
	switch found, err := client.First(all, err, func(q site.QoS) bool { return q.ID == m.QoSID.Get() }); {
	case errors.Is(err, client.ErrNotFound):
		p.Errorf(attr.QoSID, "QoS not found", "The data center of cluster %q has no QoS with the id %s.", cluster.Name, m.QoSID.Get())
	case err != nil:
		return err
	case client.Value(found.Type) != site.CPUQoS:
		p.Errorf(attr.QoSID, "QoS of another type", "QoS %q is of type %s, and a CPU profile needs one of type cpu.",
			client.Value(found.Name), client.Value(found.Type))
	}
	return nil
}
