// Package routerinterface is zvirt_router_interface.
package routerinterface

import (
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	SDN *sdn.Client
	OVN ovn.Northbound
}

// Resource is zvirt_router_interface.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_router_interface", Noun: "router interface", Schema: declared, Identity: schema.FieldsOf(attr.RouterID, attr.ID),
	Read: read, Create: create, Delete: remove,
	Uses: uses, Disposable: true,
	Import: importInterface, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	RouterID, SubnetID, IP schema.String
}

var declared = lifecycle.Declare("Joins a subnet to a router, which takes the subnet's `gateway_ip`.", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.RouterID, "router_id", "The router.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.SubnetID, "subnet_id", "The subnet. It must have a `gateway_ip`.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.IP, "ip_address", "The router's address on the subnet.", schema.Computed),
	}
})

var attr = declared.Fields

func fromSDN(found sdn.Interface) model {
	return model{
		lifecycle.Meta{ID: schema.Known(found.ID)}, schema.Known(found.RouterID), schema.Known(found.SubnetID),
		schema.NonZero(found.Address),
	}
}
