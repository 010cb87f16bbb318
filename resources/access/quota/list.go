package quota

import (
	"context"

	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

// Listing is list "zvirt_quota".
var Listing = named.Listing(Resource, "quotas", "Lists quotas, but not the one named Default that comes with a data center.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		quotas, err := e.Quotas.List(ctx)
		return lookup.Where(lookup.Candidates(quotas, candidate), func(c lookup.Candidate) bool { return c.Name != "Default" }), err
	})
