package network

import (
	"context"
	"maps"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/network/wired"
)

// hostsWith names the hosts of some clusters that have a network on an interface, or returns "".
func hostsWith(ctx context.Context, e engine, networkID string, clusterIDs []string) (string, error) {
	if len(clusterIDs) == 0 {
		return "", nil
	}
	hosts, err := e.Hosts.List(ctx)
	var names []string
	for _, host := range hosts {
		if !slices.Contains(clusterIDs, host.Cluster.ID) || wired.LeavesHost.Get(e.Run, [2]string{host.ID, networkID}) {
			continue
		}
		if present, err := e.Hosts.Networks(ctx, host.ID); err != nil {
			return "", err
		} else if slices.Contains(present, networkID) {
			names = append(names, host.Name)
		}
	}
	slices.Sort(names)
	return lifecycle.Few(names), err
}

// clustersOf returns the clusters that have the network today, also where the manifest does not manage them.
func clustersOf(ctx context.Context, e engine, m model) ([]string, error) {
	if m.ClusterIDs.IsKnown() {
		return m.ClusterIDs.Items(), nil
	}
	attached, err := e.Networks.Clusters(ctx, &network.Network{ID: m.ID.Get(), DataCenter: &client.Ref{ID: m.DataCenterID.Get()}})
	return slices.Collect(maps.Keys(attached)), err
}

// checkRename covers a network that hosts know by its name.
func checkRename(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if !p.Changed(attr.Name) || !p.Planned.Name.IsKnown() {
		return nil
	}
	clusters, err := clustersOf(ctx, e, p.Prior)
	if err != nil {
		return err
	}
	hosts, err := hostsWith(ctx, e, p.Prior.ID.Get(), clusters)
	if hosts != "" {
		p.Errorf(attr.Name, "Network in use", "Network %q cannot be renamed while it is on the interfaces of %s. "+
			"Keep the name, or take it off each host in an apply of its own first.", p.Prior.Name.Get(), hosts)
	}
	return err
}

// warnOfDestroy is warnOfLeftovers for all clusters.
func warnOfDestroy(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	clusters, err := clustersOf(ctx, e, p.Prior)
	if err != nil {
		return err
	}
	return warnOfLeftovers(ctx, e, p, clusters)
}

// warnOfLeftovers is for the clusters that lose the network.
func warnOfLeftovers(ctx context.Context, e engine, p *lifecycle.Plan[model], clusterIDs []string) error {
	hosts, err := hostsWith(ctx, e, p.Prior.ID.Get(), clusterIDs)
	if hosts != "" {
		p.Warnf(nil, "The network stays on its hosts", "The engine leaves network %q on the interfaces of %s, "+
			"as an unmanaged network, unless a label or a zvirt_host_network "+
			"that this plan destroys put it there. Take it off them first, or remove it there in the portal.",
			p.Prior.Name.Get(), hosts)
	}
	return err
}
