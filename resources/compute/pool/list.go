package pool

import (
	"context"

	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

// Listing is list "zvirt_vm_pool".
var Listing = named.Listing(Resource, "VM pools", "Lists VM pools.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		pools, err := e.Pools.List(ctx)
		return lookup.Candidates(pools, candidate), err
	})
