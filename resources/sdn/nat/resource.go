// Package nat is zvirt_router_nat.
package nat

import (
	"net/netip"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/sdn/northbound"
	"terraform-provider-zvirt/schema"
)

type engine = northbound.Engine

// Resource is zvirt_router_nat.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_router_nat", Noun: "NAT rule", Schema: declared, Identity: schema.FieldsOf(attr.RouterID, attr.ID),
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Uses: uses, Disposable: true,
	Import: importRule, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	RouterID, Name, Type      schema.String
	ExternalIP, LogicalIP     schema.String
	Protocol                  schema.String
	ExternalPort, LogicalPort schema.Int
	PortID                    schema.String
	Defects                   northbound.Defects
}

var declared = lifecycle.Declare("Translates addresses on a router. It needs [access to OVN](../guides/networks.md#access), "+
	"and takes effect once the router has a gateway with a chassis.", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.RouterID, "router_id", "The router.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.Name, "name", "The name. A rule imported without one has `\"\"` until it is replaced, whatever the manifest says.",
			schema.Unmanaged, schema.Matches(`\PC*`, "must be one line of text"), schema.MaxLength(255)),
		schema.Attr(&m.Type, "type", "`snat` rewrites the source of outgoing traffic, "+
			"and `dnat` the destination of incoming traffic. `nat` does both for one address, "+
			"as `fip` does on the host of the VM that has it. `pat` forwards one port.",
			schema.Described("A change to or from `pat` **replaces the rule**; any other is made in place."),
			schema.Required, schema.OneOf("dnat", "snat", "nat", "fip", "pat")),
		schema.Attr(&m.ExternalIP, "external_ip", "The address on the external network.", schema.Required, schema.Replace, schema.IP),
		schema.Attr(&m.LogicalIP, "logical_ip", "The address behind the router or, for `snat`, "+
			"a range such as `10.0.0.0/24`.",
			schema.Described("A change **replaces** a rule that stays `snat`, `nat` or `fip`; any other is made in place."),
			schema.Required, schema.Canonical(spelled)),
		schema.Attr(&m.Protocol, "protocol", "For `pat`, which needs it: the protocol.", schema.Replace, schema.OneOf(ovn.Protocols...)),
		schema.Attr(&m.ExternalPort, "external_port", "For `pat`, which needs it: the port of `external_ip`.",
			schema.Replace, schema.Between(1, 65535)),
		schema.Attr(&m.LogicalPort, "logical_port", "For `pat`, which needs it: the port of `logical_ip`.", schema.Between(1, 65535)),
		schema.Attr(&m.PortID, "port_id", "For `fip`: the VM's port. When that is gone, "+
			"or another port has `logical_ip` instead, the rule is tied anew.", schema.Computed),
		northbound.DefectsAttr(&m.Defects),
	}
})

var attr = declared.Fields

// nameless is the name of a rule that was imported without one.
var nameless = schema.Known("")

// spelled is the one spelling of an address or a range, as OVN reads it.
func spelled(text string) string {
	if ip, err := netip.ParseAddr(text); err == nil {
		return ip.String()
	}
	switch prefix, err := netip.ParsePrefix(text); {
	case err != nil:
		return text
	case prefix.IsSingleIP():
		return prefix.Addr().String()
	default:
		return prefix.Masked().String()
	}
}

func fromOVN(routerID string, rule ovn.NAT) model {
	return model{
		Meta: lifecycle.Meta{ID: schema.Known(rule.ID)}, RouterID: schema.Known(routerID),
		Name: schema.NonZero(rule.Name), Type: schema.Known(string(rule.Type)),
		ExternalIP: schema.Known(rule.ExternalIP), LogicalIP: schema.Known(rule.LogicalIP),
		Protocol: schema.NonZero(rule.Protocol), ExternalPort: schema.NonZero(int64(rule.ExternalPort)),
		LogicalPort: schema.NonZero(int64(rule.LogicalPort)), PortID: schema.NonZero(rule.PortID),
	}
}

func (m model) claim(id string) northbound.Claim {
	rule := m.rule()
	rule.ID = id
	return northbound.Claim{RouterID: m.RouterID.Get(), Rules: []ovn.NAT{rule}, Address: attr.ExternalIP, Router: attr.RouterID}
}

func (m model) rule() ovn.NAT {
	return ovn.NAT{
		ID: m.ID.Get(), Name: m.Name.Get(), Type: ovn.NATType(m.Type.Get()), ExternalIP: m.ExternalIP.Get(), LogicalIP: m.LogicalIP.Get(),
		Protocol: m.Protocol.Get(), ExternalPort: int(m.ExternalPort.Get()), LogicalPort: int(m.LogicalPort.Get()),
	}
}

// translating is the attributes that say what a rule does.
var translating = schema.FieldsOf(attr.Type, attr.ExternalIP, attr.LogicalIP, attr.Protocol, attr.ExternalPort, attr.LogicalPort)

// isKnown reports whether all that the rule does is known.
func (m model) isKnown() bool { return !declared.Unknown(m).Has(translating) }

// translation is what a rule does, in a form that compares with ==.
func translation(rule ovn.NAT) ovn.NAT {
	rule.ID, rule.Name, rule.PortID = "", "", ""
	rule.ExternalIP, rule.LogicalIP = spelled(rule.ExternalIP), spelled(rule.LogicalIP)
	return rule
}
