// Package rule is zvirt_security_group_rule.
package rule

import (
	"strings"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/sdn/orphan"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	SDN     *sdn.Client
	Orphans orphan.Ports
	*lifecycle.Run
}

// Resource is zvirt_security_group_rule.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_security_group_rule", Noun: "security group rule", Schema: declared,
	Memo: func(m *model) any { return &m.memo },
	Plan: plan, Check: check,
	Read: read, Create: create, Delete: remove,
	Uses: uses, Disposable: true,
	Import: importRule, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	GroupID, Direction, EtherType, Protocol schema.String
	PortMin, PortMax                        schema.Int
	RemotePrefix, RemoteGroupID             schema.String

	memo memo
}

// memo is what a rule keeps in private state. Released fields keep their names and meanings.
type memo struct {
	// TypeZero means that the rule was made with the ICMP type 0, which the service does not show. Release 2.0.0 left it out.
	TypeZero bool `json:"type_zero,omitempty"`
	// CodeZero is the same for the ICMP code.
	CodeZero bool `json:"code_zero,omitempty"`
}

var declared = lifecycle.Declare("Allows traffic to or from the ports of a security group. Replies are allowed with it.",
	func(m *model) schema.Fields {
		port := schema.All(schema.Replace, schema.Between(0, 65535))
		return schema.Fields{
			schema.Attr(&m.GroupID, "security_group_id", "The group.", schema.Required, schema.Replace, schema.UUID),
			schema.Attr(&m.Direction, "direction", "Into the VM, or out of it.",
				schema.Required, schema.Replace, schema.OneOf("ingress", "egress")),
			schema.Attr(&m.EtherType, "ethertype", "The IP version. If unset, that of `remote_ip_prefix` or `protocol`, or else IPv4.",
				schema.Inherited, schema.Replace, schema.OneOf("IPv4", "IPv6")),
			schema.Attr(&m.Protocol, "protocol",
				"A name such as `tcp`, `udp` or `icmp`, or a protocol's number. Any if unset.", schema.Replace,
				schema.Matches(`[A-Za-z0-9-]{1,20}`, "must be a name such as tcp, or a number; leave it out for any protocol"),
				schema.Canonical(strings.ToLower)),
			schema.Attr(&m.PortMin, "port_range_min", "The first port, or for ICMP the type. It needs `protocol`.", port),
			schema.Attr(&m.PortMax, "port_range_max", "The last port, or for ICMP the code.", port),
			schema.Attr(&m.RemotePrefix, "remote_ip_prefix", "The range at the other end. "+
				"Anywhere if this and `remote_group_id` are unset.", schema.Replace, schema.CIDR),
			schema.Attr(&m.RemoteGroupID, "remote_group_id", "The group whose ports are at the other end.", schema.Replace, schema.UUID),
		}
	})

var attr = declared.Fields

func (m model) toSDN() sdn.Rule {
	rule := sdn.Rule{
		GroupID: m.GroupID.Get(), Direction: m.Direction.Get(), EtherType: m.EtherType.Get(), Protocol: m.Protocol.Get(),
		PortMin: int(m.PortMin.Get()), PortMax: int(m.PortMax.Get()), RemotePrefix: m.RemotePrefix.Get(),
		RemoteGroupID: m.RemoteGroupID.Get(),
	}
	rule.TypeZero = rule.IsICMP() && m.PortMin == schema.Known[int64](0)
	rule.CodeZero = rule.IsICMP() && m.PortMax == schema.Known[int64](0)
	return rule
}
