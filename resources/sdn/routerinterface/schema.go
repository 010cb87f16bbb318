package routerinterface

import (
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// Model is a zvirt_router_interface.
type Model struct {
	lifecycle.Meta
	RouterID, SubnetID, IP schema.String
}

var declared = lifecycle.Declare("Joins a subnet to a router, which takes the subnet's `gateway_ip`.", func(m *Model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.RouterID, "router_id", "The router.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.SubnetID, "subnet_id", "The subnet. It must have a `gateway_ip`.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.IP, "ip_address", "The router's address on the subnet.", schema.Computed),
	}
})

var attr = declared.Fields
