package disk

import (
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// Resource is zvirt_disk.
var Resource = &resources.Resource[Model]{
	Name: "zvirt_disk", Noun: "disk", Schema: declared, HoldsData: true,
	Status:   func(m *Model) *schema.String { return &m.Status },
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importDisk, Moves: moves,
}
