package datacenter

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
	"terraform-provider-zvirt/resources/mapping"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (m model, err error) {
	settings, err := e.DataCenters.Settings(ctx, r.Prior.ID.Get())
	if err == nil {
		link(mapping.FromEngine, &m, settings)
	}
	return m, err
}

func candidate(dc site.DataCenter) lookup.Candidate {
	return lookup.Candidate{ID: dc.ID, Name: dc.Name}
}

func importDataCenter(ctx context.Context, e engine, id string) (m model, err error) {
	m.ID, err = lookup.ResolveID("data center", id, candidate, func() ([]site.DataCenter, error) { return e.DataCenters.List(ctx) })
	return m, err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	found, err := e.DataCenters.Named(ctx, planned.Name.Get())
	return lookup.Taken(client.Value(found).ID, err)
}

// Listing is list "zvirt_datacenter".
var Listing = named.Listing(Resource, "data centers", "Lists data centers.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		all, err := e.DataCenters.List(ctx)
		return lookup.Candidates(all, candidate), err
	})
