package network

import (
	"context"
	"maps"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

// role is something that one network of each cluster does, and the clusters in which this one does it.
type role struct {
	name     string
	clusters *schema.Set[string]
}

func (m *model) roles() []role {
	return []role{
		{network.Display, &m.DisplayClusterIDs}, {network.Migration, &m.MigrationClusterIDs},
		{network.DefaultRoute, &m.DefaultRouteClusterIDs}, {network.Gluster, &m.GlusterClusterIDs},
	}
}

func (m *model) roleAttributes() (fields schema.Fields) {
	carries := map[string]string{
		network.Display: "VMs' consoles", network.Migration: "migrations",
		network.DefaultRoute: "the hosts' default route", network.Gluster: "Gluster's traffic",
	}
	for _, r := range m.roles() {
		fields = append(fields, schema.Attr(r.clusters, r.name+"_cluster_ids", "Those of `cluster_ids` in which it carries "+
			carries[r.name]+", in place of the network that did. Each host there needs an address in it.", schema.Unmanaged, schema.UUID))
	}
	return fields
}

var roleFields = func() (fields schema.Fields) {
	for _, r := range attr.roles() {
		fields = fields.With(*r.clusters)
	}
	return fields
}()

// clustersWhere returns the clusters whose view of a network passes a test.
func clustersWhere(views map[string]network.Network, passes func(network.Network) bool) schema.Set[string] {
	return schema.SetOf(lookup.Where(slices.Sorted(maps.Keys(views)), func(id string) bool { return passes(views[id]) }))
}

func setRoles(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	delta, clusters := a.Delta(), map[string]map[string]bool{}
	for i, r := range delta.roles() {
		if !r.clusters.IsKnown() {
			continue
		}
		for _, id := range slices.Concat(r.clusters.Items(), a.Prior.roles()[i].clusters.Items()) {
			if clusters[id] == nil {
				clusters[id] = map[string]bool{}
			}
			clusters[id][r.name] = slices.Contains(r.clusters.Items(), id)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(clusters)) {
		// A cluster that the network has just left has taken its roles back.
		if err := client.UnlessGone(e.Networks.SetRoles(ctx, id, a.State.ID.Get(), clusters[id])); err != nil {
			return lifecycle.While("setting its roles in cluster "+id, err)
		}
	}
	return nil
}
