package vnicprofile

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

// allFilters lists the values of network_filter. The engine takes a filter only by id, and a name alone as none.
func allFilters(ctx context.Context, e engine) ([]lookup.Candidate, error) {
	filters, err := e.VNICProfiles.Filters(ctx)
	return append(lookup.Candidates(filters, func(filter network.NetworkFilter) lookup.Candidate {
		return lookup.Candidate{ID: filter.ID, Name: filter.Name}
	}), lookup.Candidate{Name: noFilter}), lifecycle.While("reading the network filters", err)
}

func filterNamed(filters []lookup.Candidate, name string) (lookup.Candidate, error) {
	return lookup.Query{Noun: "network filter", Name: name}.Among(filters)
}

// filterName is unknown for a user who may not read the filters.
func filterName(ctx context.Context, e engine, id string) (schema.String, error) {
	filters, err := allFilters(ctx, e)
	if err != nil && !client.IsDenied(err) {
		return schema.String{}, err
	}
	if i := slices.IndexFunc(filters, func(filter lookup.Candidate) bool { return filter.ID == id }); i >= 0 {
		return schema.Known(filters[i].Name), nil
	}
	return schema.Unknown[string](), nil
}
