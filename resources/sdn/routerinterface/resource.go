// Package routerinterface is zvirt_router_interface.
package routerinterface

import (
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

type engine struct{ SDN *sdn.Client }

// Resource is zvirt_router_interface.
var Resource = &lifecycle.Resource[Model, engine]{
	Name: "zvirt_router_interface", Noun: "router interface", Schema: declared, Identity: schema.FieldsOf(attr.RouterID, attr.ID),
	Read: read, Create: create, Delete: remove,
	Import: importInterface, Conflict: conflict,
}
