// Package network is zvirt_network, a logical network on the hosts' own interfaces.
package network

import (
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
)

type engine struct {
	DataCenters  site.DataCenters
	Clusters     site.Clusters
	Networks     network.Networks
	VNICProfiles network.VNICProfiles
}

// Resource is zvirt_network.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_network", Noun: "network", Schema: declared,
	Validate: validate, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importNetwork, Conflict: conflict,
}
