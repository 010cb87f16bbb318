// Package template is zvirt_template: one version of a template.
package template

import (
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	DataCenters site.DataCenters
	Clusters    site.Clusters
	VMs         compute.VMs
	Templates   compute.Templates
}

// Resource is zvirt_template.
var Resource = &lifecycle.Resource[Model, engine]{
	Name: "zvirt_template", Noun: "template", Schema: declared, HoldsData: true,
	Status: func(m *Model) *schema.String { return &m.Status },
	Plan:   plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importTemplate, Conflict: conflict, Moves: map[string]func([]byte) (Model, error){"ovirt_template": fromOVirt},
	NeverAdopted: "the engine does not record which VM a template was made from, or whether it is sealed",
}
