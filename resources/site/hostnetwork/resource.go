// Package hostnetwork is zvirt_host_network, a logical network on one interface of one host.
package hostnetwork

import (
	"net/netip"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/site/wiring"
	"terraform-provider-zvirt/schema"
)

type engine = wiring.Engine

// Resource is zvirt_host_network.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_host_network", Noun: "host network", Schema: declared, Identity: schema.FieldsOf(attr.HostID, attr.NetworkID),
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: put, Update: put, Delete: remove,
	Uses: uses, Import: importAttachment, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	HostID, NetworkID, Interface, AllowManagementChange schema.String
	Protocol, Address, Gateway                          schema.String
	Protocol6, Address6, Gateway6                       schema.String
	InSync                                              schema.Bool
}

var declared = lifecycle.Declare("Puts a logical network on an interface or a bond of a host. Each change is taken back by the host "+
	"if the engine then cannot reach it, and is otherwise saved there. For the management network, which every host has, "+
	"creating takes it over and destroying leaves it in place.", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.HostID, "host_id", "The host.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.NetworkID, "network_id", "The network, which the host's cluster must have.",
			schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.Interface, "interface", "The interface or bond, such as `eth1` or `bond0`. "+
			"For a network with a VLAN, name the one underneath.", schema.Required, wiring.InterfaceName),
		schema.Attr(&m.Protocol, "ipv4_boot_protocol",
			"How the host gets an IPv4 address there. A network that is only for VMs needs none.",
			schema.Default(none), schema.OneOf(none, "dhcp", static)),
		schema.Attr(&m.Address, "ipv4_address", "The `static` address, such as `\"10.0.0.5/24\"`.",
			schema.Unmanaged, addressRule(netip.Addr.Is4, "10.0.0.5/24")),
		schema.Attr(&m.Gateway, "ipv4_gateway", "The gateway of that address.", schema.Unmanaged, schema.IP),
		schema.Attr(&m.Protocol6, "ipv6_boot_protocol", "How the host gets an IPv6 address there.",
			schema.Default(none), schema.OneOf(none, "dhcp", "autoconf", "poly_dhcp_autoconf", static)),
		schema.Attr(&m.Address6, "ipv6_address", "The `static` address, such as `\"fd00::5/64\"`.",
			schema.Unmanaged, addressRule(netip.Addr.Is6, "fd00::5/64")),
		schema.Attr(&m.Gateway6, "ipv6_gateway", "The gateway of that address.", schema.Unmanaged, schema.IP),
		schema.Attr(&m.AllowManagementChange, "allow_management_change", "The name of the management network, such as `\"ovirtmgmt\"`. "+
			"Without it, a change to that network's interface or address is refused.", schema.StateOnly),
		schema.Attr(&m.InSync, "in_sync", "Whether the host has the network as the engine wants it. "+
			"If not, the next apply puts it on the host anew.", schema.Computed),
	}
})

var attr = declared.Fields

func uses(m model) []lifecycle.Use {
	return []lifecycle.Use{{ID: m.HostID, At: attr.HostID}, {ID: m.NetworkID, At: attr.NetworkID}}
}
