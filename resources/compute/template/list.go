package template

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

// Listing is list "zvirt_template".
var Listing = named.Listing(Resource, "templates", "Lists every version of every template but Blank.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		templates, err := e.Templates.List(ctx)
		templates = lookup.Where(templates, func(t compute.Template) bool { return t.ID != compute.BlankTemplateID })
		return lookup.Candidates(templates, func(t compute.Template) lookup.Candidate {
			return lookup.Candidate{ID: t.ID, Name: client.Value(t.Name)}
		}), err
	})
