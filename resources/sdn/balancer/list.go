package balancer

import (
	"context"

	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
	"terraform-provider-zvirt/resources/sdn/northbound"
)

// Listing is list "zvirt_load_balancer".
var Listing = named.Listing(Resource, "load balancers", "Lists the load balancers of all routers.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		return northbound.OfRouters(ctx, e.SDN, func(router lookup.Candidate) ([]lookup.Candidate, error) {
			balancers, err := e.OVN.Balancers(ctx, router.ID)
			return lookup.Candidates(balancers, candidate), err
		})
	})
