package network

import (
	"context"

	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

// Listing is list "zvirt_sdn_network".
var Listing = named.Listing(Resource, "SDN networks", "Lists the networks of the SDN.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		networks, err := e.SDN.Networks(ctx, "")
		return lookup.Candidates(networks, candidate), err
	})
