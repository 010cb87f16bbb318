package nat

import (
	"cmp"
	"context"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
	"terraform-provider-zvirt/resources/sdn/northbound"
)

// Listing is list "zvirt_router_nat".
var Listing = named.Listing(Resource, "NAT rules", "Lists the NAT rules of all routers. One without a name goes by its external address.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		return northbound.OfRouters(ctx, e.SDN, func(router lookup.Candidate) ([]lookup.Candidate, error) {
			rules, err := e.OVN.NATRules(ctx, router.ID)
			return lookup.Candidates(rules, func(rule ovn.NAT) lookup.Candidate {
				return lookup.Candidate{ID: rule.ID, Name: cmp.Or(rule.Name, rule.ExternalIP)}
			}), err
		})
	})
