package template

import (
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// Resource is zvirt_template.
var Resource = &resources.Resource[Model]{
	Name: "zvirt_template", Noun: "template", Schema: declared, HoldsData: true,
	Status: func(m *Model) *schema.String { return &m.Status },
	Plan:   plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importTemplate, Conflict: conflict, Moves: map[string]func([]byte) (Model, error){"ovirt_template": fromOVirt},
	NeverAdopted: "the engine does not record which VM a template was made from, or whether it is sealed",
}
