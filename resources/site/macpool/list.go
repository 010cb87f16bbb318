package macpool

import (
	"context"

	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

// Listing is list "zvirt_mac_pool".
var Listing = named.Listing(Resource, "MAC pools", "Lists MAC pools, but not the default one, which cannot be deleted.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		pools, err := e.Pools.List(ctx)
		return lookup.Candidates(lookup.Where(pools, func(pool site.MACPool) bool { return !pool.IsDefault }), candidate), err
	})
