// Package network is zvirt_sdn_network: a network of the SDN service, together with the engine's copy that VMs use.
package network

import (
	logical "terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
)

type engine struct {
	*lifecycle.Run
	Clusters     site.Clusters
	Networks     logical.Networks
	VNICProfiles logical.VNICProfiles
	SDN          *sdn.Client
	Locator      *sdn.Locator
}

// Resource is zvirt_sdn_network.
var Resource = &lifecycle.Resource[Model, engine]{
	Name: "zvirt_sdn_network", Noun: "SDN network", Schema: declared,
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importNetwork, Conflict: conflict,
}
