package image

import (
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// Resource is zvirt_image.
var Resource = &resources.Resource[Model]{
	Name: "zvirt_image", Noun: "image", Schema: declared, HoldsData: true,
	Status:   func(m *Model) *schema.String { return &m.Status },
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importImage, Moves: map[string]func([]byte) (Model, error){"ovirt_disk_from_image": fromOVirt},
}
