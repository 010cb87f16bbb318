// Package subnet is zvirt_subnet, with its data source.
package subnet

import (
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/sdn/northbound"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	SDN *sdn.Client
	OVN ovn.Northbound
}

// Resource is zvirt_subnet.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_subnet", Noun: "subnet", Schema: declared,
	Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Uses: uses, Users: users,
	Import: importSubnet, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	NetworkID, CIDR            schema.String
	Name, GatewayIP, DNSServer schema.String
	Defects                    northbound.Defects
}

var declared = lifecycle.Declare("The one address range of an SDN network, which serves it by DHCP. "+
	"A change to an IPv6 subnet needs [access to OVN](../guides/networks.md#access).", func(m *model) schema.Fields {
	const stays = " The SDN service cannot clear it, so removing the line keeps it."
	return schema.Fields{
		schema.Attr(&m.NetworkID, "network_id", "The id of a `zvirt_sdn_network`.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.CIDR, "cidr", "The range, IPv4 or IPv6, such as `10.0.0.0/24`.", schema.Required, schema.Replace, schema.CIDR),
		schema.Attr(&m.Name, "name", "The name."+stays, schema.Inherited, format.SDNName),
		schema.Attr(&m.GatewayIP, "gateway_ip", "The guests' default route, and the address that a router's interface takes. "+
			"It cannot change under a router."+stays, schema.Inherited, schema.IP),
		schema.Attr(&m.DNSServer, "dns_server", "The one DNS server that guests are told of."+stays, schema.Inherited, schema.IP),
		northbound.DefectsAttr(&m.Defects),
	}
})

var attr = declared.Fields

func (m model) toSDN(id string) sdn.Subnet {
	return sdn.Subnet{
		ID: id, NetworkID: m.NetworkID.Get(), CIDR: m.CIDR.Get(), Name: m.Name.Get(), GatewayIP: m.GatewayIP.Get(),
		DNSServer: m.DNSServer.Get(),
	}
}

func fromSDN(subnet sdn.Subnet) model {
	return model{
		NetworkID: schema.Known(subnet.NetworkID), CIDR: schema.Known(subnet.Range()),
		Name: schema.NonZero(subnet.Name), GatewayIP: schema.NonZero(subnet.GatewayIP), DNSServer: schema.NonZero(subnet.DNSServer),
	}
}
