// Package nat is zvirt_router_nat.
package nat

import (
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	SDN *sdn.Client
	OVN ovn.Northbound
}

// Resource is zvirt_router_nat.
var Resource = &lifecycle.Resource[Model, engine]{
	Name: "zvirt_router_nat", Noun: "NAT rule", Schema: declared, Identity: schema.FieldsOf(attr.RouterID, attr.ID),
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importRule, Conflict: conflict,
}
