package affinity

import (
	"context"

	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

// Listing is list "zvirt_affinity_group".
var Listing = named.Listing(Resource, "affinity groups", "Lists the affinity groups of all clusters.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		groups, err := allGroups(ctx, e)
		return lookup.Candidates(groups, candidate), err
	})
