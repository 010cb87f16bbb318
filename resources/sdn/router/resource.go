// Package router is zvirt_router, with its data source and listing.
package router

import (
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
)

type engine struct {
	SDN *sdn.Client
	OVN ovn.Northbound
}

// Resource is zvirt_router.
var Resource = &lifecycle.Resource[Model, engine]{
	Name: "zvirt_router", Noun: "router", Schema: declared,
	Memo:     func(m *Model) any { return &m.memo },
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importRouter, Conflict: conflict, Upgrades: lifecycle.Upgrades{2: from1x},
}
