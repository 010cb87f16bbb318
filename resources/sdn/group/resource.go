// Package group is zvirt_security_group, with its data source.
package group

import (
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/sdn/northbound"
	"terraform-provider-zvirt/resources/sdn/orphan"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	SDN     *sdn.Client
	Orphans orphan.Ports
}

// Resource is zvirt_security_group.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_security_group", Noun: "security group", Schema: declared,
	Memo:     func(m *model) any { return &m.memo },
	Validate: validate, Plan: plan,
	Read: read, Create: create, Update: update, Delete: remove,
	Users: users, Rename: rename,
	Import: importGroup, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	Name, Description schema.String
	AllowAllEgress    schema.Bool
	Defects           northbound.Defects

	memo memo
}

// memo is what a group keeps in private state. Released fields keep their names and meanings.
type memo struct {
	// Closed means that the rules that the group started with are gone, so any like them is a rule of its own.
	Closed bool `json:"closed,omitempty"`
}

var declared = lifecycle.Declare("A set of rules for the ports of VMs. A port with security groups enabled passes "+
	"only the IP traffic that one of its groups allows.", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.Name, "name", "The name. `Default` and `DropAll` are reserved.", schema.Required, format.SDNName),
		schema.Attr(&m.Description, "description", "Free text. The SDN service cannot clear it, so removing the line keeps it.",
			schema.Inherited, schema.Text, schema.MaxLength(4000)),
		schema.Attr(&m.AllowAllEgress, "allow_all_egress", "Whether the group keeps the two rules that it starts with, "+
			"which allow all outgoing IPv4 and IPv6 traffic. "+
			"With `false`, it allows only the requests of DHCP, and what its `zvirt_security_group_rule`s do.",
			schema.Unmanaged, schema.ClearsTo(true)),
		northbound.DefectsAttr(&m.Defects),
	}
})

var attr = declared.Fields
