// Package network is zvirt_network, a logical network on the hosts' own interfaces.
package network

import (
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/network/wired"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	Hosts        site.Hosts
	DataCenters  site.DataCenters
	Clusters     site.Clusters
	Networks     network.Networks
	VNICProfiles network.VNICProfiles
	Machines     wired.Machines
}

// Resource is zvirt_network.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_network", Noun: "network", Schema: declared,
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Users: users, Rename: rename,
	Import: importNetwork, Conflict: conflict, Moves: moves,
}

const (
	vmUsage     = "vm"
	undelivered = " Running NICs do not get a change, and the plan names their VMs."
	// untagged stands for a removed vlan_id, since 0 is a tag.
	untagged int64 = -1
)

type model struct {
	lifecycle.Meta
	Name, Description, Comment, DataCenterID  schema.String
	VDSMName                                  schema.String
	VLAN, MTU                                 schema.Int
	VMNetwork, PortIsolation                  schema.Bool
	ClusterIDs, RequiredClusterIDs            schema.Set[string]
	DisplayClusterIDs, MigrationClusterIDs    schema.Set[string]
	DefaultRouteClusterIDs, GlusterClusterIDs schema.Set[string]
}

var declared = lifecycle.Declare("A logical network of a data center. NICs join it through a `zvirt_vnic_profile`; none is made for it. "+
	"It carries traffic once it is on the hosts' interfaces: see `zvirt_host_network`. "+
	"Destroying it deletes its profiles, and is refused while a NIC uses one. Where it was put on a host by hand, it stays there "+
	"as an unmanaged network.", func(m *model) schema.Fields {
	return append(schema.Fields{
		schema.Attr(&m.Name, "name", "The network's name, unique in its data center. "+
			"It cannot change while a host or a template has the network.", schema.Required, schema.MaxLength(256),
			schema.Matches(`\S(.*\S)?`, "must not be empty, nor begin or end with a space"), schema.Text,
			schema.Satisfies(func(name string) bool { return !network.IsBondName(name) },
				`must not begin with "bond", which hosts keep for their bonds`)),
		schema.Attr(&m.DataCenterID, "datacenter_id", "The data center.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, schema.Text, schema.MaxLength(4000)),
		schema.Attr(&m.Comment, "comment", "A comment.", schema.Unmanaged, schema.Text, schema.MaxLength(4000)),
		schema.Attr(&m.VLAN, "vlan_id", "The VLAN tag. A new network without one is untagged."+undelivered,
			schema.Unmanaged, schema.Between(0, 4094), schema.ClearsTo(untagged)),
		schema.Attr(&m.MTU, "mtu", "The MTU in bytes. A new network without one has the engine's default, normally 1500."+undelivered,
			schema.Unmanaged, schema.Between(68, 65535)),
		schema.Attr(&m.VMNetwork, "vm_network",
			"Whether VMs can join it. Set `false` for a network that only hosts use.", schema.Default(true)),
		schema.Attr(&m.PortIsolation, "port_isolation", "Whether VMs on one host are kept from reaching each other.",
			schema.Default(false), schema.Replace),
		schema.Attr(&m.ClusterIDs, "cluster_ids", "All the clusters whose VMs can use the network. "+
			"One cannot be dropped while a VM or a template there has a NIC on the network.", schema.Unmanaged, schema.UUID),
		schema.Attr(&m.RequiredClusterIDs, "required_cluster_ids",
			"Those of `cluster_ids` that take a host out of service when it lacks the network. "+
				"A cluster is never attached as required unless it is named here.", schema.Unmanaged, schema.UUID),
		schema.Attr(&m.VDSMName, "vdsm_name", "What hosts call the network. It differs from a `name` that is longer than 15 characters, "+
			"or has any but Latin letters, digits, `_` and `-`.", schema.Computed),
	}, m.roleAttributes()...)
})

var attr = declared.Fields

// settings are the attributes that one request to the network itself changes.
var settings = schema.FieldsOf(attr.Name, attr.Description, attr.Comment, attr.VLAN, attr.MTU, attr.VMNetwork)

func link(direction mapping.Direction, m *model, network *network.Network) {
	mapping.Link(direction, &m.Name, &network.Name)
	mapping.LinkOr(direction, &m.Description, &network.Description, "")
	mapping.LinkOr(direction, &m.Comment, &network.Comment, "")
	mapping.LinkRef(direction, &m.DataCenterID, &network.DataCenter)
	mapping.LinkOr(direction, &m.PortIsolation, &network.PortIsolation, false)
}

func fromEngine(network *network.Network) model {
	m := model{
		VLAN: schema.FromPtr(client.Value(network.VLAN).ID), MTU: schema.NonZero(client.Value(network.MTU)),
		VDSMName:  schema.FromPtr(network.VDSMName),
		VMNetwork: schema.Known(slices.Contains(client.Value(network.Usages).Items, vmUsage)),
	}
	link(mapping.FromEngine, &m, network)
	return m
}

func toEngine(m model) network.Network {
	n := network.Network{MTU: m.MTU.Ptr()}
	link(mapping.ToEngine, &m, &n)
	if m.VLAN.Get() == untagged {
		n.VLAN = &network.VLAN{}
	} else if m.VLAN.IsKnown() {
		n.VLAN = &network.VLAN{ID: m.VLAN.Ptr()}
	}
	if m.VMNetwork.Get() {
		n.Usages = &network.Usages{Items: []string{vmUsage}}
	} else if m.VMNetwork.IsKnown() {
		n.Usages = &network.Usages{}
	}
	return n
}
