package group

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

// Listing is list "zvirt_security_group".
var Listing = named.Listing(Resource, "security groups", "Lists security groups, but not those built into the SDN service.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		groups, err := e.SDN.SecurityGroups(ctx, "")
		return lookup.Candidates(slices.DeleteFunc(groups, sdn.SecurityGroup.IsBuiltIn), candidate), err
	})
