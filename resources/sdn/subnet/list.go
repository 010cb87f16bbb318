package subnet

import (
	"context"

	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

// Listing is list "zvirt_subnet".
var Listing = named.Listing(Resource, "subnets", "Lists the subnets of all SDN networks.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		subnets, err := e.SDN.Subnets(ctx, "")
		return lookup.Candidates(subnets, candidate), err
	})
