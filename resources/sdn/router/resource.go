// Package router is zvirt_router, with its data source and listing.
package router

import (
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	Hosts site.Hosts
	SDN   *sdn.Client
	OVN   ovn.Northbound
}

// Resource is zvirt_router.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_router", Noun: "router", Schema: declared,
	Memo:     func(m *model) any { return &m.memo },
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Uses: uses, Users: users, Rename: rename,
	Import: importRouter, Conflict: conflict, Upgrades: lifecycle.Upgrades{2: from1x},
}

type model struct {
	lifecycle.Meta
	Name    schema.String
	Gateway schema.Value[Gateway]
	Routes  schema.Set[Route]

	memo memo
}

// memo is what a router keeps in private state. Released fields keep their names and meanings.
type memo struct {
	// ChassisUnread means that the gateway was found without OVN access, so its empty gateway_chassis may be false.
	ChassisUnread bool `json:"chassis_unread,omitempty"`
}

// Gateway is a router's link to an external network.
type Gateway struct {
	NetworkID schema.String
	Address   schema.Value[Address]
	Chassis   schema.Set[Chassis]
	IP, MAC   schema.String
}

// Address is where a gateway is on its network.
type Address struct{ IP, SubnetID schema.String }

// Chassis is a host that may carry a gateway.
type Chassis struct {
	Name     schema.String
	Priority schema.Int
}

// Route is a static route.
type Route struct{ Destination, NextHop schema.String }

var addressSchema = schema.Declare("", func(a *Address) schema.Fields {
	return schema.Fields{
		schema.Attr(&a.IP, "ip_address", "A free address of the subnet.", schema.Required, schema.IP),
		schema.Attr(&a.SubnetID, "subnet_id", "The network's subnet. "+
			"Its `gateway_ip` becomes the router's default route.", schema.Required, schema.UUID),
	}
})

var addressAttr = addressSchema.Fields

var chassisSchema = schema.Declare("", func(c *Chassis) schema.Fields {
	return schema.Fields{
		schema.Attr(&c.Name, "chassis_name", "The host's name in OVN, normally its fully qualified domain name.",
			schema.Required, schema.Trimmed, schema.MaxLength(255)),
		schema.Attr(&c.Priority, "priority", "The live host with the highest priority carries the traffic.",
			schema.Required, schema.Between(0, ovn.MaxPriority)),
	}
})

var chassisAttr = chassisSchema.Fields

var gatewaySchema = schema.Declare("", func(g *Gateway) schema.Fields {
	return schema.Fields{
		schema.Attr(&g.NetworkID, "network_id", "The external network: the id of a `zvirt_sdn_network`.", schema.Required, schema.UUID),
		schema.Attr(&g.Address, "external_fixed_ips", "The router's address on that network.", addressSchema, schema.Required),
		schema.Attr(&g.Chassis, "gateway_chassis", "The hosts that may carry external traffic. "+
			"NAT works only with at least one. Any but `[]` needs [access to OVN](../guides/networks.md#access).",
			chassisSchema, schema.Required, schema.KeyedBy(chassisAttr.Name)),
		schema.Attr(&g.IP, "ip", "The gateway's address.", schema.Computed),
		schema.Attr(&g.MAC, "mac_address", "The gateway's MAC address. Null without access to OVN.", schema.Computed),
	}
})

var gatewayAttr = gatewaySchema.Fields

var routeSchema = schema.Declare("", func(r *Route) schema.Fields {
	return schema.Fields{
		schema.Attr(&r.Destination, "destination", "The range, such as `172.20.0.0/16`.", schema.Required, schema.CIDR),
		schema.Attr(&r.NextHop, "nexthop", "The address that takes its traffic.", schema.Required, schema.IP),
	}
})

var routeAttr = routeSchema.Fields

var declared = lifecycle.Declare("A router of the software-defined network. "+
	"Its interfaces and NAT rules are resources of their own.", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.Name, "name", "The name. It cannot be cleared.", schema.Inherited, format.SDNName),
		schema.Attr(&m.Gateway, "gateway", "The link to an external network. "+
			"A new network or address interrupts external traffic for a moment, and changes the MAC address.",
			gatewaySchema, schema.Unmanaged),
		schema.Attr(&m.Routes, "routes", "All static routes but the default one, which comes with the gateway.",
			routeSchema, schema.Unmanaged, schema.KeyedBy(routeAttr.Destination)),
	}
})

var attr = declared.Fields

var chassisPath = schema.At(attr.Gateway, gatewayAttr.Chassis)

var paths = mapping.Paths{
	"ip_address":   schema.At(attr.Gateway, gatewayAttr.Address, addressAttr.IP),
	"subnet_id":    schema.At(attr.Gateway, gatewayAttr.Address, addressAttr.SubnetID),
	"chassis_name": chassisPath, "priority": chassisPath, "destination": schema.At(attr.Routes), "nexthop": schema.At(attr.Routes),
}

func fromSDN(router sdn.Router) model {
	routes := make([]Route, len(router.Routes))
	for i, route := range router.Routes {
		routes[i] = Route{schema.Known(route.Destination), schema.Known(route.NextHop)}
	}
	m := model{Name: schema.NonZero(router.Name), Routes: schema.SetOf(routes)}
	if g := router.Gateway; g != nil {
		ip := schema.Known(g.Address)
		address := Address{ip, schema.Known(g.SubnetID)}
		m.Gateway = schema.Known(Gateway{NetworkID: schema.Known(g.NetworkID), Address: schema.Known(address), IP: ip})
	}
	return m
}

// link returns the gateway as the SDN service has it, or nil if it is null or not wholly known.
func (m model) link() *sdn.Gateway {
	network, address := m.Gateway.Get().NetworkID, m.Gateway.Get().Address.Get()
	if !network.IsKnown() || !address.IP.IsKnown() || !address.SubnetID.IsKnown() {
		return nil
	}
	return &sdn.Gateway{NetworkID: network.Get(), FixedIP: sdn.FixedIP{SubnetID: address.SubnetID.Get(), Address: address.IP.Get()}}
}

// routes returns those that are known, or nil for null.
func (m model) routes() []sdn.Route {
	if m.Routes.IsNull() {
		return nil
	}
	routes := []sdn.Route{}
	for _, route := range m.Routes.Items() {
		if route.Destination.IsKnown() && route.NextHop.IsKnown() {
			routes = append(routes, sdn.Route{Destination: route.Destination.Get(), NextHop: route.NextHop.Get()})
		}
	}
	return routes
}

// chassis returns those whose names are known.
func (m model) chassis() (hosts []ovn.Chassis) {
	for _, host := range m.Gateway.Get().Chassis.Items() {
		if host.Name.IsKnown() {
			hosts = append(hosts, ovn.Chassis{Name: host.Name.Get(), Priority: int(host.Priority.Get())})
		}
	}
	return hosts
}
