package inventory

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

type network struct {
	resources.Key
	DataCenterID, ClusterID, Description schema.String
	VLAN, MTU                            schema.Int
}

// Network is data "zvirt_network".
var Network resources.Source = &resources.DataSource[network]{
	Name: "zvirt_network", Noun: "network", Validate: network.Validate,
	Schema: schema.Declare("Finds a logical network. Each data center has its own `ovirtmgmt`, so an engine with several needs a narrower lookup.", func(m *network) []*schema.Attribute {
		return append(m.Attributes("network"), dataCenterAttribute(&m.DataCenterID),
			schema.Attr(&m.ClusterID, "cluster_id", "Narrows the lookup to the networks of this cluster.", schema.UUID),
			schema.Attr(&m.Description, "description", "The description.", schema.Computed),
			schema.Attr(&m.VLAN, "vlan_id", "The VLAN tag, or null.", schema.Computed),
			schema.Attr(&m.MTU, "mtu", "The MTU in bytes, or null for the engine's default.", schema.Computed))
	}),
	Read: readNetwork,
}

func readNetwork(ctx context.Context, engine *resources.Engine, config network) (network, error) {
	places, err := readPlaces(ctx, engine)
	if err != nil {
		return config, err
	}
	all, err := networksIn(ctx, engine, config.ClusterID)
	if err != nil {
		return config, err
	}
	n, err := resources.Find(config.Lookup("network", "Set datacenter_id or cluster_id."),
		where(all, func(n client.Network) bool { return resources.Passes(config.DataCenterID, n.DataCenter.RefID()) }),
		func(n client.Network) resources.Candidate {
			return resources.Candidate{ID: n.ID, Name: client.Value(n.Name), Where: places.in(n.DataCenter.RefID())}
		})
	return network{
		Key: resources.KeyOf(n.ID, client.Value(n.Name)), DataCenterID: schema.NonZero(n.DataCenter.RefID()), Description: schema.Known(client.Value(n.Description)),
		VLAN: schema.FromPtr(client.Value(n.VLAN).ID), MTU: schema.NonZero(client.Value(n.MTU)),
	}, err
}

// networksIn lists the networks of a cluster if one is given, and all otherwise.
func networksIn(ctx context.Context, engine *resources.Engine, cluster schema.String) ([]client.Network, error) {
	if !cluster.IsKnown() {
		return engine.Networks(ctx)
	}
	networks, err := engine.ClusterNetworks(ctx, cluster.Get())
	return networks, resources.Blame(schema.At("cluster_id"), resources.While("reading cluster "+cluster.Get(), err))
}
