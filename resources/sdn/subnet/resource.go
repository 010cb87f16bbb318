// Package subnet is zvirt_subnet, with its data source.
package subnet

import (
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
)

type engine struct{ SDN *sdn.Client }

// Resource is zvirt_subnet.
var Resource = &lifecycle.Resource[Model, engine]{
	Name: "zvirt_subnet", Noun: "subnet", Schema: declared,
	Plan: plan,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importSubnet, Conflict: conflict,
}
