package network

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/site/datacenter"
	"terraform-provider-zvirt/schema"
)

type facts struct {
	lookup.Key
	DataCenterID, ClusterID, Description schema.String
	VLAN, MTU                            schema.Int
}

var factsSchema = schema.Declare("Finds a logical network. Each data center has its own `ovirtmgmt`, "+
	"so an engine with several needs a narrower lookup.", func(m *facts) schema.Fields {
	return append(m.Attributes("network"), datacenter.Scope(&m.DataCenterID),
		schema.Attr(&m.ClusterID, "cluster_id", "Narrows the lookup to the networks of this cluster.", schema.UUID),
		schema.Attr(&m.Description, "description", "The description.", schema.Computed),
		schema.Attr(&m.VLAN, "vlan_id", "The VLAN tag, or null.", schema.Computed),
		schema.Attr(&m.MTU, "mtu", "The MTU in bytes, or null for the engine's default.", schema.Computed))
})

// DataSource is data "zvirt_network".
var DataSource = &lifecycle.DataSource[facts, engine]{
	Name: "zvirt_network", Noun: "network", Validate: facts.Validate,
	Schema: factsSchema,
	Read:   readFacts,
}

func readFacts(ctx context.Context, e engine, config facts) (facts, error) {
	places, err := datacenter.ReadPlaces(ctx, e.DataCenters)
	if err != nil {
		return config, err
	}
	all, err := In(ctx, e.Networks, config.ClusterID)
	all = lookup.Where(all, func(n network.Network) bool { return lookup.Passes(config.DataCenterID, n.DataCenter.RefID()) })
	n, err := lookup.Find(config.Query("network", "Set datacenter_id or cluster_id."), all, err, func(n network.Network) lookup.Candidate {
		return lookup.Candidate{ID: n.ID, Name: client.Value(n.Name), Where: places.In(n.DataCenter.RefID())}
	})
	return facts{
		Key: lookup.KeyOf(n.ID, client.Value(n.Name)), DataCenterID: schema.NonZero(n.DataCenter.RefID()),
		Description: schema.Known(client.Value(n.Description)),
		VLAN:        schema.FromPtr(client.Value(n.VLAN).ID), MTU: schema.NonZero(client.Value(n.MTU)),
	}, err
}

// In lists the networks of a cluster if one is given, and all otherwise.
func In(ctx context.Context, networks network.Networks, cluster schema.String) ([]network.Network, error) {
	if !cluster.IsKnown() {
		return networks.List(ctx)
	}
	found, err := networks.OfCluster(ctx, cluster.Get())
	return found, lifecycle.Blame(factsSchema.Fields.ClusterID, lifecycle.While("reading cluster "+cluster.Get(), err))
}
