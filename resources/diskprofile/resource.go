package diskprofile

import "terraform-provider-zvirt/resources"

// Resource is zvirt_disk_profile.
var Resource = &resources.Resource[Model]{
	Name: "zvirt_disk_profile", Noun: "disk profile", Schema: declared,
	Validate: validate, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importProfile, Conflict: conflict,
}
