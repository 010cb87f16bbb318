package sdnnetwork

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

type facts struct {
	resources.Key
	MTU, VLAN                                schema.Int
	PhysicalNetwork, SubnetID                schema.String
	DataCenterID, EngineNetworkID, ProfileID schema.String
}

// DataSource is data "zvirt_sdn_network".
var DataSource resources.Source = &resources.DataSource[facts]{
	Name: "zvirt_sdn_network", Noun: "SDN network", Validate: facts.Validate,
	Schema: schema.Declare("Finds a network of the software-defined network.", func(f *facts) []*schema.Attribute {
		return append(f.Attributes("network"),
			schema.Attr(&f.MTU, "mtu", "The largest packet, in bytes.", schema.Computed),
			schema.Attr(&f.PhysicalNetwork, "physical_network", "The physical network that it is linked to, if any.", schema.Computed),
			schema.Attr(&f.VLAN, "vlan_id", "The VLAN tag of that link, if any.", schema.Computed),
			schema.Attr(&f.SubnetID, "subnet_id", "Its subnet, if it has one.", schema.Computed),
			schema.Attr(&f.DataCenterID, "datacenter_id", "The data center of the engine's copy. Chooses among several if set.", schema.Inherited, schema.UUID),
			schema.Attr(&f.EngineNetworkID, "engine_network_id", "The id of the engine's copy, if there is one that this user can find.", schema.Computed),
			schema.Attr(&f.ProfileID, "vnic_profile_id", "The vNIC profile that came with that copy.", schema.Computed))
	}),
	Read: readFacts,
}

func readFacts(ctx context.Context, engine *resources.Engine, config facts) (facts, error) {
	networks, err := engine.SDN.Networks(ctx, "")
	if err != nil {
		return config, err
	}
	network, err := resources.Find(config.Lookup("SDN network", "Give its id."), networks, candidate)
	if err != nil {
		return config, err
	}
	m := fromSDN(network)
	f := facts{Key: resources.KeyOf(network.ID, network.Name), MTU: m.MTU, VLAN: m.VLAN, PhysicalNetwork: m.PhysicalNetwork}
	subnets, err := engine.SDN.Subnets(ctx, network.ID)
	if err != nil {
		return f, err
	}
	for _, subnet := range subnets {
		f.SubnetID = schema.Known(subnet.ID)
	}
	copies, err := copiesByName(ctx, engine, network)
	if client.IsDenied(err) {
		return f, nil
	}
	for _, copied := range copies {
		if resources.Passes(config.DataCenterID, copied.DataCenter.RefID()) {
			f.DataCenterID, f.EngineNetworkID = schema.Known(copied.DataCenter.RefID()), schema.Known(copied.ID)
			f.ProfileID, err = profileOf(ctx, engine, copied, schema.String{})
			break
		}
	}
	return f, err
}
