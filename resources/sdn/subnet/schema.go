package subnet

import (
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// Model is a zvirt_subnet.
type Model struct {
	lifecycle.Meta
	NetworkID, CIDR            schema.String
	Name, GatewayIP, DNSServer schema.String
}

var declared = lifecycle.Declare("The one address range of an SDN network, which serves it by DHCP.", func(m *Model) schema.Fields {
	const stays = " The SDN service cannot clear it, so removing the line keeps it."
	return schema.Fields{
		schema.Attr(&m.NetworkID, "network_id", "The id of a `zvirt_sdn_network`.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.CIDR, "cidr", "The range, IPv4 or IPv6, such as `10.0.0.0/24`.", schema.Required, schema.Replace, schema.CIDR),
		schema.Attr(&m.Name, "name", "The name."+stays, schema.Inherited, format.SDNName),
		schema.Attr(&m.GatewayIP, "gateway_ip", "The guests' default route, and the address that a router's interface takes. "+
			"It cannot change under a router."+stays, schema.Inherited, schema.IP),
		schema.Attr(&m.DNSServer, "dns_server", "The one DNS server that guests are told of."+stays, schema.Inherited, schema.IP),
	}
})
