package network

import (
	"terraform-provider-zvirt/resources"
)

// Resource is zvirt_network.
var Resource = &resources.Resource[model]{
	Name: "zvirt_network", Noun: "network", Schema: declared,
	Validate: validate, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importNetwork, Conflict: conflict,
}
