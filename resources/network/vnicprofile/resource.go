// Package vnicprofile is zvirt_vnic_profile.
package vnicprofile

import (
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
)

type engine struct {
	DataCenters  site.DataCenters
	Networks     network.Networks
	VNICProfiles network.VNICProfiles
}

// Resource is zvirt_vnic_profile.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_vnic_profile", Noun: "vNIC profile", Schema: declared,
	Validate: validate, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importProfile, Conflict: conflict,
}
