package vnicprofile

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	logical "terraform-provider-zvirt/resources/network/network"
	"terraform-provider-zvirt/resources/site/datacenter"
	"terraform-provider-zvirt/schema"
)

type facts struct {
	lookup.Key
	NetworkID, NetworkName, DataCenterID, ClusterID schema.String
}

// DataSource is data "zvirt_vnic_profile".
var DataSource = &lifecycle.DataSource[facts, engine]{
	Name: "zvirt_vnic_profile", Noun: "vNIC profile", Validate: facts.Validate,
	Schema: schema.Declare("Finds a vNIC profile. Each data center has its own `ovirtmgmt`, "+
		"so an engine with several needs a narrower lookup.", func(m *facts) schema.Fields {
		return append(m.Attributes("profile"), datacenter.Scope(&m.DataCenterID),
			schema.Attr(&m.NetworkID, "network_id", "The network. Narrows the lookup if set.", schema.Inherited, schema.UUID),
			schema.Attr(&m.NetworkName, "network_name", "The network's name. Narrows the lookup if set.", schema.Inherited),
			schema.Attr(&m.ClusterID, "cluster_id", "Narrows the lookup to the networks of this cluster.", schema.UUID))
	}),
	Read: readFacts,
}

func readFacts(ctx context.Context, e engine, config facts) (facts, error) {
	places, err := datacenter.ReadPlaces(ctx, e.DataCenters)
	if err != nil {
		return config, err
	}
	networks, err := logical.In(ctx, e.Networks, config.ClusterID)
	if err != nil {
		return config, err
	}
	all, err := e.VNICProfiles.List(ctx)
	networkOf := map[string]network.Network{}
	for _, n := range networks {
		networkOf[n.ID] = n
	}
	all = lookup.Where(all, func(p network.VNICProfile) bool {
		n, visible := networkOf[p.Network.RefID()]
		return (visible || !config.ClusterID.IsKnown()) && lookup.Passes(config.NetworkID, p.Network.RefID()) &&
			lookup.Passes(config.NetworkName, client.Value(n.Name)) && lookup.Passes(config.DataCenterID, n.DataCenter.RefID())
	})
	query := config.Query("vNIC profile", "Set datacenter_id, cluster_id, network_id or network_name.")
	p, err := lookup.Find(query, all, err, func(p network.VNICProfile) lookup.Candidate {
		n := networkOf[p.Network.RefID()]
		where := "on network " + client.Value(n.Name) + " " + places.In(n.DataCenter.RefID())
		return lookup.Candidate{ID: p.ID, Name: client.Value(p.Name), Where: where}
	})
	n := networkOf[p.Network.RefID()]
	return facts{Key: lookup.KeyOf(p.ID, client.Value(p.Name)), NetworkID: schema.NonZero(p.Network.RefID()),
		NetworkName: schema.FromPtr(n.Name), DataCenterID: schema.NonZero(n.DataCenter.RefID())}, err
}
