// Package network is zvirt_sdn_network: a network of the SDN service, together with the engine's copy that VMs use.
package network

import (
	logical "terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/network/wired"
	"terraform-provider-zvirt/resources/sdn/northbound"
	"terraform-provider-zvirt/resources/sdn/orphan"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	Clusters     site.Clusters
	Networks     logical.Networks
	VNICProfiles logical.VNICProfiles
	SDN          *sdn.Client
	Locator      *sdn.Locator
	Machines     wired.Machines
	Orphans      orphan.Ports
}

// Resource is zvirt_sdn_network.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_sdn_network", Noun: "SDN network", Schema: declared,
	Memo:     func(m *model) any { return &m.memo },
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Users: users, Parts: parts, Rename: rename,
	Import: importNetwork, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	Name, PhysicalNetwork      schema.String
	ClusterIDs                 schema.Set[string]
	MTU, VLAN                  schema.Int
	PortSecurity               schema.Bool
	EngineNetworkID, ProfileID schema.String
	ProfileIDs                 schema.Map[string]
	Defects                    northbound.Defects

	memo memo
}

// memo is what a network keeps in private state. Released fields keep their names and meanings.
type memo struct {
	// Home is all clusters of the data center that EngineNetworkID is in.
	Home []string `json:"home,omitempty"`
	// Copies is the ids of all the engine's copies, whose names differ after a rename that failed.
	Copies []string `json:"copies,omitempty"`
}

var declared = lifecycle.Declare("A network of the software-defined network. "+
	"With `cluster_ids`, it is ready for NICs as soon as it is created.", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.Name, "name", "The name. It must be unique, since the engine knows the network only by it.",
			schema.Required, format.SDNName),
		schema.Attr(&m.ClusterIDs, "cluster_ids", "The clusters whose VMs can use the network, in any data centers. "+
			"Others, which the engine's periodic sync may attach, are left alone. "+
			"A network for routers alone needs none.", schema.Unmanaged, schema.UUID),
		schema.Attr(&m.MTU, "mtu", "The largest packet, in bytes; 1442 on a standard installation. "+
			"Running NICs do not get a change, and the plan names their VMs.",
			schema.Inherited, schema.Between(68, 65535)),
		schema.Attr(&m.PhysicalNetwork, "physical_network", "A physical network to link to, which makes this an external network: "+
			"the `name` or the `vdsm_name` of a `zvirt_network`.", schema.Unmanaged, format.SDNName),
		schema.Attr(&m.VLAN, "vlan_id", "The VLAN tag on `physical_network`.", schema.Unmanaged, schema.Between(1, 4094)),
		schema.Attr(&m.PortSecurity, "port_security_enabled",
			"Whether new ports have security groups enabled, unless their NIC says otherwise.", schema.Inherited),
		schema.Attr(&m.ProfileID, "vnic_profile_id", "The vNIC profile for NICs. Null while the engine has no copy of the network. "+
			"With clusters of several data centers, use `vnic_profile_ids`.", schema.Computed),
		schema.Attr(&m.ProfileIDs, "vnic_profile_ids", "The vNIC profile for NICs, by the id of each cluster in `cluster_ids`.",
			schema.Computed),
		schema.Attr(&m.EngineNetworkID, "engine_network_id", "The id of the engine's copy that `vnic_profile_id` is on, "+
			"for further profiles and permissions. `id` is the SDN service's.", schema.Computed),
		northbound.DefectsAttr(&m.Defects),
	}
})

var attr = declared.Fields

var clustersPath = schema.At(attr.ClusterIDs)

func fromSDN(network sdn.Network) model {
	return model{
		Name: schema.Known(network.Name), MTU: schema.NonZero(int64(network.MTU)), PortSecurity: schema.FromPtr(network.PortSecurity),
		PhysicalNetwork: schema.NonZero(network.PhysicalNetwork), VLAN: schema.NonZero(int64(network.VLAN)),
	}
}

func (m model) toSDN(id string) sdn.Network {
	return sdn.Network{
		ID: id, Name: m.Name.Get(), MTU: int(m.MTU.Get()), PortSecurity: m.PortSecurity.Ptr(),
		PhysicalNetwork: m.PhysicalNetwork.Get(), VLAN: int(m.VLAN.Get()),
	}
}
