package routerinterface

import (
	"context"
	"strings"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
	"terraform-provider-zvirt/resources/sdn/northbound"
)

// Listing is list "zvirt_router_interface".
var Listing = named.Listing(Resource, "router interfaces", "Lists the interfaces of all routers, "+
	"under names such as `edge 192.0.2.1` that start with that of their router.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		return northbound.OfRouters(ctx, e.SDN, func(router lookup.Candidate) ([]lookup.Candidate, error) {
			interfaces, err := e.SDN.Interfaces(ctx, router.ID)
			return lookup.Candidates(interfaces, func(found sdn.Interface) lookup.Candidate {
				return lookup.Candidate{ID: found.ID, Name: strings.TrimSpace(router.Name + " " + found.Address)}
			}), err
		})
	})
