package sdnnetwork

import (
	"terraform-provider-zvirt/resources"
)

// Resource is zvirt_sdn_network.
var Resource = &resources.Resource[Model]{
	Name: "zvirt_sdn_network", Noun: "SDN network", Schema: declared,
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importNetwork, Conflict: conflict,
}
