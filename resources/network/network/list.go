package network

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

// Listing is list "zvirt_network".
var Listing = named.Listing(Resource, "networks", "Lists logical networks, but not ovirtmgmt or those of the SDN.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		all, err := e.Networks.List(ctx)
		all = lookup.Where(all, func(n network.Network) bool { return n.ExternalProvider == nil && client.Value(n.Name) != "ovirtmgmt" })
		return lookup.Candidates(all, func(n network.Network) lookup.Candidate {
			return lookup.Candidate{ID: n.ID, Name: client.Value(n.Name)}
		}), err
	})
