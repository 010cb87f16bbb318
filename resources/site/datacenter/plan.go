package datacenter

import (
	"cmp"
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/site/vacancy"
)

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Operation == lifecycle.Update {
		return checkVersion(ctx, e, p)
	}
	return vacancy.Check(ctx, e.Run, p, e.emptiness(), p.Prior.ID.Get())
}

func checkVersion(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	before, after := site.ParseVersion(p.Prior.Version.Get()), site.ParseVersion(p.Planned.Version.Get())
	if before == nil || after == nil || *before == *after {
		return nil
	}
	if after.IsBelow(*before) {
		p.Errorf(attr.Version, "The level cannot be lowered", "Data center %q is at level %s. Write that or a higher one.",
			p.Prior.Name.Get(), before)
		return nil
	}
	clusters, err := e.Clusters.List(ctx)
	for _, cluster := range clusters {
		level := site.Version{Major: int64(cluster.Major), Minor: int64(cluster.Minor)}
		if cluster.DataCenter.ID == p.Prior.ID.Get() && level.IsBelow(*after) {
			p.Errorf(attr.Version, "A cluster is at a lower level", "Cluster %q is at level %s. "+
				"Raise it to %s in an apply of its own first.", cluster.Name, level, after)
		}
	}
	return err
}

func (e engine) emptiness() vacancy.Rule {
	return vacancy.Rule{Noun: "data center", Occupants: e.occupants}
}

// occupants needs no VMs, since each of those is in a cluster.
func (e engine) occupants(ctx context.Context, id string) (occupants []lifecycle.User, err error) {
	e.ForgetCache()
	clusters, clustersErr := e.Clusters.List(ctx)
	for _, cluster := range clusters {
		if cluster.DataCenter.ID == id {
			occupants = append(occupants, lifecycle.UserCalled("cluster", cluster.Name, cluster.ID, ""))
		}
	}
	domains, domainsErr := e.Domains.OfDataCenter(ctx, id)
	for _, domain := range domains {
		occupants = append(occupants, lifecycle.UserCalled("storage domain", domain.Name, domain.ID, ""))
	}
	networks, networksErr := e.Networks.List(ctx)
	for _, n := range networks {
		// The engine's copy of a virtual network is not the network itself.
		if name := client.Value(n.Name); n.DataCenter.RefID() == id && name != "ovirtmgmt" && n.ExternalProvider == nil {
			occupants = append(occupants, lifecycle.UserCalled("network", name, n.ID, ""))
		}
	}
	return occupants, cmp.Or(clustersErr, networksErr, domainsErr)
}
