package subnet

import (
	"terraform-provider-zvirt/resources"
)

// Resource is zvirt_subnet.
var Resource = &resources.Resource[Model]{
	Name: "zvirt_subnet", Noun: "subnet", Schema: declared,
	Plan: plan,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importSubnet, Conflict: conflict,
}
