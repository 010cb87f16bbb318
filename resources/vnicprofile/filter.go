package vnicprofile

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// allFilters lists the values of network_filter. The engine takes a filter only by id, and a name alone as none.
func allFilters(ctx context.Context, engine *resources.Engine) ([]resources.Candidate, error) {
	filters, err := engine.NetworkFilters(ctx)
	return append(resources.Candidates(filters, func(filter client.NetworkFilter) resources.Candidate {
		return resources.Candidate{ID: filter.ID, Name: filter.Name}
	}), resources.Candidate{Name: noFilter}), resources.While("reading the network filters", err)
}

func filterNamed(filters []resources.Candidate, name string) (resources.Candidate, error) {
	return resources.Lookup{Noun: "network filter", Name: name}.Among(filters)
}

// filterName is unknown for a user who may not read the filters.
func filterName(ctx context.Context, engine *resources.Engine, id string) (schema.String, error) {
	filters, err := allFilters(ctx, engine)
	if err != nil && !client.IsDenied(err) {
		return schema.String{}, err
	}
	if i := slices.IndexFunc(filters, func(filter resources.Candidate) bool { return filter.ID == id }); i >= 0 {
		return schema.Known(filters[i].Name), nil
	}
	return schema.Unknown[string](), nil
}
