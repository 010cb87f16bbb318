// Package diskprofile is zvirt_disk_profile, with the QoS that holds its I/O limits.
package diskprofile

import "terraform-provider-zvirt/resources"

// Resource is zvirt_disk_profile.
var Resource = &resources.Resource[Model]{
	Name: "zvirt_disk_profile", Noun: "disk profile", Schema: declared,
	Validate: validate, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importProfile, Conflict: conflict,
}
