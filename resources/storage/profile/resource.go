// Package profile is zvirt_disk_profile, with the QoS that holds its I/O limits.
package profile

import (
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
)

type engine struct {
	StorageDomains site.StorageDomains
	Disks          storage.Disks
	DiskProfiles   storage.DiskProfiles
}

// Resource is zvirt_disk_profile.
var Resource = &lifecycle.Resource[Model, engine]{
	Name: "zvirt_disk_profile", Noun: "disk profile", Schema: declared,
	Validate: validate, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importProfile, Conflict: conflict,
}
