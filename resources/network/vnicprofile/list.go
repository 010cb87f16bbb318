package vnicprofile

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

// Listing is list "zvirt_vnic_profile".
var Listing = named.Listing(Resource, "vNIC profiles", "Lists vNIC profiles, but not the one that is part of a `zvirt_sdn_network`.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		networks, err := e.Networks.List(ctx)
		if err != nil {
			return nil, err
		}
		profiles, err := e.VNICProfiles.List(ctx)
		profiles = lookup.Where(profiles, func(p network.VNICProfile) bool {
			return !slices.ContainsFunc(networks, func(n network.Network) bool {
				return n.ID == p.Network.RefID() && n.ExternalProvider != nil && client.Value(n.Name) == client.Value(p.Name)
			})
		})
		return lookup.Candidates(profiles, func(p network.VNICProfile) lookup.Candidate {
			return lookup.Candidate{ID: p.ID, Name: client.Value(p.Name)}
		}), err
	})
