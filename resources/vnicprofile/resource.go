package vnicprofile

import (
	"terraform-provider-zvirt/resources"
)

// Resource is zvirt_vnic_profile.
var Resource = &resources.Resource[model]{
	Name: "zvirt_vnic_profile", Noun: "vNIC profile", Schema: declared,
	Validate: validate, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importProfile, Conflict: conflict,
}
