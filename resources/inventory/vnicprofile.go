package inventory

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

type vnicProfile struct {
	resources.Key
	NetworkID, NetworkName, DataCenterID, ClusterID schema.String
}

// VNICProfile is data "zvirt_vnic_profile".
var VNICProfile resources.Source = &resources.DataSource[vnicProfile]{
	Name: "zvirt_vnic_profile", Noun: "vNIC profile", Validate: vnicProfile.Validate,
	Schema: schema.Declare("Finds a vNIC profile. Each data center has its own `ovirtmgmt`, so an engine with several needs a narrower lookup.", func(m *vnicProfile) []*schema.Attribute {
		return append(m.Attributes("profile"), dataCenterAttribute(&m.DataCenterID),
			schema.Attr(&m.NetworkID, "network_id", "The network. Narrows the lookup if set.", schema.Inherited, schema.UUID),
			schema.Attr(&m.NetworkName, "network_name", "The network's name. Narrows the lookup if set.", schema.Inherited),
			schema.Attr(&m.ClusterID, "cluster_id", "Narrows the lookup to the networks of this cluster.", schema.UUID))
	}),
	Read: readVNICProfile,
}

func readVNICProfile(ctx context.Context, engine *resources.Engine, config vnicProfile) (vnicProfile, error) {
	places, err := readPlaces(ctx, engine)
	if err != nil {
		return config, err
	}
	networks, err := networksIn(ctx, engine, config.ClusterID)
	if err != nil {
		return config, err
	}
	all, err := engine.VNICProfiles(ctx)
	if err != nil {
		return config, err
	}
	networkOf := map[string]client.Network{}
	for _, network := range networks {
		networkOf[network.ID] = network
	}
	p, err := resources.Find(config.Lookup("vNIC profile", "Set datacenter_id, cluster_id, network_id or network_name."),
		where(all, func(p client.VNICProfile) bool {
			network, visible := networkOf[p.Network.RefID()]
			return (visible || !config.ClusterID.IsKnown()) && resources.Passes(config.NetworkID, p.Network.RefID()) &&
				resources.Passes(config.NetworkName, client.Value(network.Name)) && resources.Passes(config.DataCenterID, network.DataCenter.RefID())
		}),
		func(p client.VNICProfile) resources.Candidate {
			network := networkOf[p.Network.RefID()]
			return resources.Candidate{ID: p.ID, Name: client.Value(p.Name), Where: "on network " + client.Value(network.Name) + " " + places.in(network.DataCenter.RefID())}
		})
	network := networkOf[p.Network.RefID()]
	return vnicProfile{Key: resources.KeyOf(p.ID, client.Value(p.Name)), NetworkID: schema.NonZero(p.Network.RefID()),
		NetworkName: schema.FromPtr(network.Name), DataCenterID: schema.NonZero(network.DataCenter.RefID())}, err
}
