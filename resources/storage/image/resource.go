// Package image is zvirt_image: a disk uploaded from a file or a URL.
package image

import (
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	StorageDomains site.StorageDomains
	Disks          storage.Disks
	Uploads        storage.Uploads
	Templates      compute.Templates
}

// Resource is zvirt_image.
var Resource = &lifecycle.Resource[Model, engine]{
	Name: "zvirt_image", Noun: "image", Schema: declared, HoldsData: true,
	Status:   func(m *Model) *schema.String { return &m.Status },
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importImage, Moves: map[string]func([]byte) (Model, error){"ovirt_disk_from_image": fromOVirt},
}
