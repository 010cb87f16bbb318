package network

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

type facts struct {
	lookup.Key
	MTU, VLAN                                schema.Int
	PhysicalNetwork, SubnetID                schema.String
	DataCenterID, EngineNetworkID, ProfileID schema.String
}

// DataSource is data "zvirt_sdn_network".
var DataSource = &lifecycle.DataSource[facts, engine]{
	Name: "zvirt_sdn_network", Noun: "SDN network", Validate: facts.Validate,
	Schema: schema.Declare("Finds a network of the software-defined network.", func(f *facts) schema.Fields {
		return append(f.Attributes("network"),
			schema.Attr(&f.MTU, "mtu", "The largest packet, in bytes.", schema.Computed),
			schema.Attr(&f.PhysicalNetwork, "physical_network", "The physical network that it is linked to, if any.", schema.Computed),
			schema.Attr(&f.VLAN, "vlan_id", "The VLAN tag of that link, if any.", schema.Computed),
			schema.Attr(&f.SubnetID, "subnet_id", "Its subnet, if it has one.", schema.Computed),
			schema.Attr(&f.DataCenterID, "datacenter_id", "The data center of the engine's copy. "+
				"Chooses among several if set.", schema.Inherited, schema.UUID),
			schema.Attr(&f.EngineNetworkID, "engine_network_id",
				"The id of the engine's copy, if there is one that this user can find.", schema.Computed),
			schema.Attr(&f.ProfileID, "vnic_profile_id", "The vNIC profile that came with that copy.", schema.Computed))
	}),
	Read: readFacts,
}

func readFacts(ctx context.Context, e engine, config facts) (facts, error) {
	networks, err := e.SDN.Networks(ctx, "")
	network, err := lookup.Find(config.Query("SDN network", "Give its id."), networks, err, candidate)
	if err != nil {
		return config, err
	}
	m := fromSDN(network)
	f := facts{Key: lookup.KeyOf(network.ID, network.Name), MTU: m.MTU, VLAN: m.VLAN, PhysicalNetwork: m.PhysicalNetwork}
	subnets, err := e.SDN.Subnets(ctx, network.ID)
	if err != nil {
		return f, err
	}
	for _, subnet := range subnets {
		f.SubnetID = schema.Known(subnet.ID)
	}
	copies, err := copiesNamed(ctx, e, network.ID, network.Name)
	if client.IsDenied(err) {
		return f, nil
	}
	for _, copied := range copies {
		if lookup.Passes(config.DataCenterID, copied.DataCenter.RefID()) {
			f.DataCenterID, f.EngineNetworkID = schema.Known(copied.DataCenter.RefID()), schema.Known(copied.ID)
			f.ProfileID, err = profileOf(ctx, e, copied, model{})
			break
		}
	}
	return f, err
}
